import type { ISessionContext } from '@jupyterlab/apputils';
import { Signal } from '@lumino/signaling';
import { COMM_VERSION, OUTPUT_VERSION } from '../protocol.js';
import type { Answer, FromKernel, Output, ToKernel } from '../protocol.js';
import type { CallOptions, Input, OperationRunner } from '../tokens.js';
import { Calls, type Reply, type Run } from './calls.js';
import { Comm } from './comm.js';
import { KERNEL_NAME, OBSTACLES, stateOf, type KernelState } from './kernel-state.js';

export type News = Extract<FromKernel, { kind: 'changed' }>;

/** The line to whichever kernel a session has, across restarts and switches. */
export class Channel implements OperationRunner {
  readonly stateChanged = new Signal<this, void>(this);
  /** An operation, here or in a cell, may have changed the data, the model or the conversation. */
  readonly news = new Signal<this, News>(this);
  /** The kernel's connection and conversation are gone. */
  readonly forgot = new Signal<this, void>(this);
  #state: KernelState = 'starting';
  #comm: Comm | undefined;
  /** The kernel's release, once it has answered the comm. */
  #version: number | undefined;
  /** The kernel that last answered, and which of its lives that was. */
  #reached: { kernel: string; process: string | undefined } | undefined;
  readonly #calls = new Calls((message) => this.send(message));

  constructor(readonly context: ISessionContext) {
    const { sessionChanged, kernelChanged, statusChanged, connectionStatusChanged, disposed } =
      context;
    for (const signal of [sessionChanged, kernelChanged, statusChanged, connectionStatusChanged])
      signal.connect(this.#update);
    context.ready.then(this.#update, this.#update);
    const leave = () => this.#comm?.close();
    window.addEventListener('pagehide', leave);
    disposed.connect(() => {
      window.removeEventListener('pagehide', leave);
      this.#update();
    });
  }

  get state(): KernelState {
    return this.#state;
  }

  async run(operation: string, input: Input, options?: CallOptions): Promise<Answer> {
    return (await this.call(operation, input, 'answer', options)).answer;
  }

  async show(operation: string, input: Input, options?: CallOptions): Promise<Output> {
    return outputOf(await this.call(operation, input, 'output', options));
  }

  call(operation: string, input: Input, reply: Run['reply'], options: CallOptions = {}) {
    const result = this.#calls.start(operation, input, reply, options);
    const obstacle = OBSTACLES[this.#state];
    if (obstacle) this.#calls.fail(...obstacle);
    return result;
  }

  send(message: ToKernel): boolean {
    if (this.#state === 'ready') this.#comm?.send(message);
    return this.#state === 'ready';
  }

  async startKernel(): Promise<void> {
    await this.context.changeKernel({ name: KERNEL_NAME });
  }

  readonly #update = (): void => {
    const kernel = this.context.isDisposed ? undefined : this.context.session?.kernel;
    const isKnown = this.#reached !== undefined && this.#reached.kernel === kernel?.id;
    let state = this.context.isDisposed ? 'absent' : stateOf(this.context, isKnown);
    if (this.#comm && (state !== 'ready' || this.#comm.kernel !== kernel)) this.#drop(state);
    if (!isKnown) this.#forget();
    if (state === 'ready' && kernel) {
      this.#comm ??= new Comm(kernel, { receive: this.#receive, lost: this.#lost });
      if (this.#version !== COMM_VERSION) state = this.#version ? 'mismatched' : 'starting';
    }
    if (state === this.#state) return;
    this.#state = state;
    const obstacle = OBSTACLES[state];
    if (obstacle) this.#calls.fail(...obstacle);
    else this.#calls.sendWaiting();
    this.stateChanged.emit();
  };

  readonly #receive = (message: FromKernel, bytes: Uint8Array<ArrayBuffer> | undefined): void => {
    if (message.kind === 'ready' && this.#comm) {
      const { kernel, process } = this.#comm;
      if (process !== this.#reached?.process) this.#forget();
      this.#version = message.version;
      this.#reached = { kernel: kernel.id, process };
      this.#update();
    } else if (message.kind === 'changed') this.news.emit(message);
    else this.#calls.receive(message, bytes);
  };

  readonly #lost = (): void => {
    this.#drop('starting');
    this.#update();
  };

  #drop(state: KernelState): void {
    this.#comm?.close();
    this.#comm = this.#version = undefined;
    const what = state === 'offline' ? 'The connection was lost' : 'The kernel stopped';
    this.#calls.fail(`${what} before the answer came.`, 'Ask again.', { keepUnsent: true });
  }

  #forget(): void {
    if (this.#reached === undefined) return;
    this.#reached = undefined;
    this.forgot.emit();
  }
}

/** An answer that this page made up has no rows, and so needs no kernel to be drawn. */
export function outputOf({ answer, output }: Reply): Output {
  const shown = { ...answer, rowCount: 0, totalMs: 0 };
  return output ?? { version: OUTPUT_VERSION, kind: 'answer', answer: shown };
}

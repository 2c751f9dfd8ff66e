import { Worker } from 'node:worker_threads';
import { packageFile } from '../../disk/index.js';
import { AskbookError } from '../../protocol/index.js';
import type { ConnectionFile } from './connection-file.js';
import type { Content, Header, Message } from './message.js';
import type { Printed } from './stream-buffer.js';

export interface Request extends Message {
  readonly channel: 'shell' | 'control' | 'stdin';
}

export interface Outgoing {
  readonly channel: Request['channel'] | 'iopub';
  readonly type: string;
  readonly identities?: readonly Uint8Array[];
  readonly parent?: Header | undefined;
  readonly content: Content;
  readonly buffers?: Message['buffers'];
}

export type ToThread =
  | { readonly kind: 'send'; readonly message: Outgoing }
  | { readonly kind: 'print'; readonly printed: Printed }
  | { readonly kind: 'close' };

export type FromThread =
  { readonly kind: 'request'; readonly request: Request } | { readonly kind: 'interrupt' | 'stop' };

/** The main thread's side of the sockets. Messages leave in the order of the calls. */
export class Wire {
  readonly #thread: Worker;
  readonly #early: FromThread[] = [];
  #listener = (event: FromThread): void => void this.#early.push(event);
  /** Resolves once the sockets are closed, and rejects if they fail. */
  readonly closed: Promise<void>;

  constructor(connection: ConnectionFile) {
    const entry = packageFile('dist', 'kernel-wire.js');
    this.#thread = new Worker(entry, { workerData: connection });
    this.#thread.on('message', (event: FromThread) => this.#listener(event));
    this.closed = new Promise((resolve, reject) => {
      this.#thread.once('exit', () => resolve());
      this.#thread.once('error', (cause: Error) => {
        const problem = `The kernel could not use Jupyter's ports: ${cause.message}.`;
        reject(new AskbookError('connection-failed', problem, 'Restart the kernel.', { cause }));
      });
    });
  }

  /** The listener first hears what came before it. */
  listen(listener: (event: FromThread) => void): void {
    this.#listener = listener;
    for (const event of this.#early.splice(0)) listener(event);
  }

  publish(type: string, content: Content, parent?: Header, buffers?: Uint8Array[]): void {
    this.#order({ kind: 'send', message: { channel: 'iopub', type, parent, content, buffers } });
  }

  status(state: 'starting' | 'busy' | 'idle', parent?: Header): void {
    this.publish('status', { execution_state: state }, parent);
  }

  print(printed: Printed): void {
    this.#order({ kind: 'print', printed });
  }

  reply({ channel, identities, header: parent }: Request, content: Content): void {
    const type = parent.msg_type.replace(/_request$/, '_reply');
    this.#order({ kind: 'send', message: { channel, type, identities, parent, content } });
  }

  requestInput({ identities, header: parent }: Request, content: Content): void {
    const type = 'input_request';
    this.#order({ kind: 'send', message: { channel: 'stdin', type, identities, parent, content } });
  }

  close(): void {
    this.#order({ kind: 'close' });
  }

  #order(order: ToThread): void {
    this.#thread.postMessage(order);
  }
}

import { fork, type ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { packageFile } from '../../disk/index.js';
import { AskbookError } from '../../protocol/index.js';
import type { Reply } from '../language-model.js';
import type { FromWorker, Job, ToWorker, WorkerSettings } from './worker-messages.js';

interface Listener {
  readonly alive: () => void;
  readonly onText?: (piece: string) => void;
}

interface Pending extends Listener {
  readonly resolve: (reply?: Reply) => void;
  readonly reject: (error: unknown) => void;
}

/** One life of the child process that holds the weights. */
export class WorkerProcess {
  readonly #child: ChildProcess;
  readonly #ended: Promise<void>;
  readonly #pending = new Map<number, Pending>();
  #nextId = 0;
  #stopped = false;

  constructor(settings: WorkerSettings, env: NodeJS.ProcessEnv) {
    this.#child = fork(packageFile('dist', 'model-worker.js'), [JSON.stringify(settings)], {
      env: { ...process.env, ...env },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      // Its own process group, out of reach of the SIGINT that Jupyter sends to the kernel's.
      detached: process.platform !== 'win32',
    });
    let complaints = '';
    this.#child.stderr?.on('data', (chunk: Buffer) => {
      complaints = (complaints + chunk.toString()).slice(-2000);
    });
    this.#child.on('message', (message: FromWorker) => this.#receive(message));
    this.#ended = new Promise((resolve) => {
      const end = (how: string): void => {
        this.#stopped = true;
        const crash = new AskbookError(
          'model-failed',
          `The embedded model's process stopped (${how}).`,
          'Ask again, which restarts it. If it stops again, free some memory or add a smaller model.',
          { cause: new Error(complaints) },
        );
        for (const { reject } of this.#pending.values()) reject(crash);
        resolve();
      };
      this.#child.on('error', (error) => end(error.message));
      this.#child.on('exit', (code, signal) => end(signal ?? `exit code ${code ?? 0}`));
    });
    // An idle worker must not keep its parent running. During a call, the call's timer does.
    this.#child.unref();
    this.#child.channel?.unref();
    (this.#child.stderr as Socket | null)?.unref();
  }

  get running(): boolean {
    return !this.#stopped;
  }

  get idle(): boolean {
    return this.#pending.size === 0;
  }

  /** The job is forgotten, and cancelled if it still runs, when `signal` aborts. */
  run(job: Job, signal: AbortSignal, listener: Listener): Promise<Reply | undefined> {
    const id = this.#nextId++;
    signal.addEventListener('abort', () => {
      this.#pending.delete(id);
      this.#send({ kind: 'cancel', id });
    });
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { ...listener, resolve, reject });
      this.#send({ ...job, id });
    });
  }

  stop(): Promise<void> {
    this.#stopped = true;
    this.#child.ref();
    this.#child.kill('SIGKILL');
    return this.#ended;
  }

  #send(message: ToWorker): void {
    // A failed send means that the process has died, which its exit reports.
    this.#child.send(message, () => undefined);
  }

  #receive(message: FromWorker): void {
    for (const { alive } of this.#pending.values()) alive();
    if (message.kind === 'alive') return;
    const pending = this.#pending.get(message.id);
    try {
      if (message.kind === 'text') pending?.onText?.(message.piece);
      else if (message.kind === 'done') pending?.resolve(message.reply);
      else throw AskbookError.of(message.problem);
    } catch (error) {
      pending?.reject(error);
    }
  }
}

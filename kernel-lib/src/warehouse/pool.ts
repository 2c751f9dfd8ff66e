import { AskbookError } from '../protocol/index.js';

interface PoolOptions<Connection> {
  readonly size: number;
  connect(signal: AbortSignal): Promise<Connection>;
  isUsable(connection: Connection): boolean;
  disconnect(connection: Connection): void | Promise<void>;
}

/** Lends each connection to one caller at a time. Closing it stops their work and waits for it. */
export class Pool<Connection> {
  readonly #options: PoolOptions<Connection>;
  readonly #idle: Connection[] = [];
  readonly #waiting = new Set<() => void>();
  readonly #calls = new Map<AbortController, Promise<unknown>>();
  #lent = 0;
  #closed = false;

  constructor(options: PoolOptions<Connection>) {
    this.#options = options;
  }

  async use<Result>(
    work: (connection: Connection, signal: AbortSignal) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    if (this.#closed) throw closedError();
    signal?.throwIfAborted();
    const stop = new AbortController();
    const forward = () => stop.abort(signal?.reason);
    signal?.addEventListener('abort', forward);
    const call = this.#lend(work, stop.signal);
    this.#calls.set(stop, call);
    try {
      return await call;
    } finally {
      this.#calls.delete(stop);
      signal?.removeEventListener('abort', forward);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const stop of this.#calls.keys()) stop.abort(closedError());
    await Promise.allSettled(this.#calls.values());
    for (const connection of this.#idle.splice(0)) await this.#options.disconnect(connection);
  }

  async #lend<Result>(
    work: (connection: Connection, signal: AbortSignal) => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    await this.#takeTurn(signal);
    let connection: Connection | undefined;
    try {
      connection = this.#takeIdle() ?? (await this.#options.connect(signal));
      signal.throwIfAborted();
      return await work(connection, signal);
    } finally {
      if (connection) this.#idle.push(connection);
      const [next] = this.#waiting;
      if (next) next();
      else this.#lent -= 1;
    }
  }

  #takeIdle(): Connection | undefined {
    for (let connection = this.#idle.pop(); connection; connection = this.#idle.pop()) {
      if (this.#options.isUsable(connection)) return connection;
      void this.#options.disconnect(connection);
    }
    return undefined;
  }

  async #takeTurn(signal: AbortSignal): Promise<void> {
    if (this.#lent < this.#options.size) {
      this.#lent += 1;
      return;
    }
    await new Promise<void>((resolve, reject) => {
      const start = () => {
        this.#waiting.delete(start);
        resolve();
      };
      this.#waiting.add(start);
      signal.addEventListener('abort', () => {
        if (this.#waiting.delete(start)) reject(signal.reason as Error);
      });
    });
  }
}

function closedError(): AskbookError {
  return new AskbookError('connection-failed', 'The connection was closed.', 'Connect again.');
}

import type { Table } from '../../protocol/index.js';
import { throwIfDisconnected } from '../patience.js';

export type Query = (sql: string, signal?: AbortSignal) => Promise<Table>;

/** Runs queries within one allowance of time. No single query may use more than half of it. */
export class TimedQuery {
  /** How many queries failed, ran out of time or were never started. */
  missed = 0;
  private readonly end: number;
  private deadline: number;

  constructor(
    private readonly query: Query,
    private readonly budgetMs: number,
    private readonly signal?: AbortSignal,
  ) {
    this.end = this.deadline = performance.now() + budgetMs;
  }

  /** Gives what follows at most this share of the allowance. */
  allow(share: number): void {
    this.deadline = Math.min(this.end, performance.now() + this.budgetMs * share);
  }

  /** Undefined when the database did not answer, or not in time. */
  async run(sql: string): Promise<Table | undefined> {
    this.signal?.throwIfAborted();
    const left = Math.min(this.deadline - performance.now(), this.budgetMs / 2);
    const table = left > 0 ? await this.runFor(sql, left) : undefined;
    this.signal?.throwIfAborted();
    if (!table) this.missed += 1;
    return table;
  }

  private async runFor(sql: string, ms: number): Promise<Table | undefined> {
    const stop = new AbortController();
    const abort = () => stop.abort();
    const timer = setTimeout(abort, ms);
    this.signal?.addEventListener('abort', abort);
    const stopped = new Promise<undefined>((resolve) => {
      stop.signal.addEventListener('abort', () => resolve(undefined));
    });
    try {
      return await Promise.race([this.query(sql, stop.signal), stopped]);
    } catch (error) {
      throwIfDisconnected(error);
      return undefined;
    } finally {
      clearTimeout(timer);
      this.signal?.removeEventListener('abort', abort);
    }
  }
}

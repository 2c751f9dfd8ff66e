import type { AskbookError, Cell } from '../../protocol/index.js';
import { jsonCell } from '../number-cells.js';
import type { Statement } from '../statement.js';
import { ResultSize } from '../result-size.js';
import { stoppable } from '../stoppable.js';
import { Coordinator, type Headers } from './coordinator.js';
import { queryError, type Field, type Page } from './page.js';
import type { Settings } from './settings.js';

interface Result {
  fields: readonly Field[];
  readonly rows: Cell[][];
  transaction?: string;
}

type Query = Omit<Statement, 'parameters'>;

const OWN_TIMEOUT_MS = 120_000;
const TIDY_TIMEOUT_MS = 5000;
const own = (text: string): Query => ({ text, rowCap: Infinity, timeoutMs: OWN_TIMEOUT_MS });

/** Runs statements by Trino's client protocol: one POST, then a GET for each page of the result. */
export class Server {
  readonly #coordinator: Coordinator;
  readonly #session: Headers;
  readonly #running = new Map<AbortController, Promise<unknown>>();
  readonly #rollbacks = new Set<Promise<unknown>>();
  #closed?: AskbookError;

  constructor(settings: Settings, timeZone: string) {
    this.#coordinator = new Coordinator(settings);
    this.#session = {
      'x-trino-source': 'askbook',
      'x-trino-catalog': settings.catalog,
      'x-trino-schema': settings.schema,
      'x-trino-time-zone': timeZone,
      // Without this, every time is rounded to the millisecond.
      'x-trino-client-capabilities': 'PARAMETRIC_DATETIME',
    };
  }

  /** Runs a query in a read-only transaction, which is rolled back after the rows are given. */
  read(query: Query, signal?: AbortSignal): Promise<Result> {
    return this.#stoppable(query, signal, async (stop) => {
      const start = own('START TRANSACTION READ ONLY');
      const { transaction } = await this.#execute(start, 'NONE', stop);
      if (!transaction) {
        const remedy = 'Let the X-Trino-Started-Transaction-Id header through any proxy.';
        throw this.#coordinator.failure('it began no read-only transaction', remedy);
      }
      return this.#execute(query, transaction, stop).finally(() => this.#rollBack(transaction));
    });
  }

  /** Runs one of the warehouse's own statements. */
  async select<Row>(text: string, signal?: AbortSignal): Promise<Row[]> {
    const query = own(text);
    const work = (stop: AbortSignal) => this.#execute(query, undefined, stop);
    return (await this.#stoppable(query, signal, work)).rows as Row[];
  }

  async close(): Promise<void> {
    this.#closed ??= this.#coordinator.failure('the connection is closed', 'Connect again.');
    for (const controller of this.#running.keys()) controller.abort();
    await Promise.allSettled(this.#running.values());
    await Promise.all(this.#rollbacks);
    await this.#coordinator.close();
  }

  async #stoppable(
    { timeoutMs }: Query,
    signal: AbortSignal = new AbortController().signal,
    work: (stop: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    if (this.#closed) throw this.#closed;
    const controller = new AbortController();
    const stop = () => controller.abort();
    const running = stoppable(() => work(controller.signal), {
      signal,
      timeoutMs,
      stop,
      repeatMs: 1000,
    });
    this.#running.set(controller, running);
    return running
      .catch((error: unknown) => {
        throw this.#closed ?? error;
      })
      .finally(() => this.#running.delete(controller));
  }

  async #execute(query: Query, transaction: string | undefined, signal: AbortSignal) {
    const headers = {
      ...this.#session,
      'x-trino-transaction-id': transaction,
      // The server keeps the limit too, should this process die. And an inner ORDER BY must hold.
      'x-trino-session': `query_max_run_time=${Math.ceil(query.timeoutMs)}ms,skip_redundant_sort=false`,
    };
    const result: Result = { fields: [], rows: [] };
    const size = new ResultSize(query.rowCap);
    let next: string | undefined;
    try {
      const first = { method: 'POST', path: '/v1/statement', headers, body: query.text } as const;
      do {
        const request = next ? ({ method: 'GET', path: next } as const) : first;
        const reply = await this.#coordinator.send({ ...request, signal });
        const page = this.#pageOf(reply.text);
        next = page.nextUri && new URL(page.nextUri).pathname;
        if (page.error) throw queryError(page.error, query.timeoutMs);
        result.fields = page.columns ?? result.fields;
        result.transaction ??= reply.headers['x-trino-started-transaction-id']?.toString();
        for (const row of page.data ?? []) {
          size.add(row);
          result.rows.push(row);
        }
        // A query that the guard has capped ends by itself, one row past the cap.
      } while (next && result.rows.length <= query.rowCap + 1);
      return result;
    } finally {
      if (next) await this.#cancel(next);
    }
  }

  #pageOf(text: string): Page {
    const page = jsonCell(text) as Page | null;
    if (page?.id !== undefined) return page;
    throw this.#coordinator.failure("its reply is not Trino's", 'Check the host and the port.');
  }

  async #cancel(path: string): Promise<void> {
    const signal = AbortSignal.timeout(TIDY_TIMEOUT_MS);
    // If this is lost, the server ends the query at its time limit.
    await this.#coordinator.send({ method: 'DELETE', path, signal }).catch(() => undefined);
  }

  #rollBack(transaction: string): void {
    const done = this.#execute(own('ROLLBACK'), transaction, AbortSignal.timeout(TIDY_TIMEOUT_MS))
      // The server itself rolls back a transaction that is left idle.
      .catch(() => undefined)
      .finally(() => this.#rollbacks.delete(done));
    this.#rollbacks.add(done);
  }
}

import pg from 'pg';
import { AskbookError } from '../../protocol/index.js';
import { Pool } from '../pool.js';
import type { Statement } from '../statement.js';
import { stoppable, timeoutError } from '../stoppable.js';
import { connect, connectionFailed } from './connect.js';
import type { Link } from './link.js';
import { END, ReadOnlyBatch } from './read-only-batch.js';
import type { TextRows } from './read-only-batch.js';
import { labelOf, type Settings } from './settings.js';

const POOL_SIZE = 4;
const OWN_QUERY_TIMEOUT_MS = 60_000;
const CANCEL_EVERY_MS = 100;
const CANCELS_BEFORE_DROPPING = 20;

/** Runs statements on a PostgreSQL server, each in a read-only transaction of its own. */
export class Server {
  readonly #settings: Settings;
  readonly #timeZone: string;
  readonly #pool: Pool<Link>;

  constructor(settings: Settings, timeZone: string) {
    this.#settings = settings;
    this.#timeZone = timeZone;
    this.#pool = new Pool({
      size: POOL_SIZE,
      connect: (signal) => connect(settings, signal),
      isUsable: (link) => link.usable,
      disconnect: (link) => link.close(),
    });
  }

  async read(statement: Statement, signal?: AbortSignal): Promise<TextRows> {
    // Every idle connection may have died unnoticed. A statement that had started is not repeated.
    for (let spare = POOL_SIZE; ; spare -= 1) {
      const batch = new ReadOnlyBatch(statement, this.#timeZone);
      try {
        return await this.#pool.use(
          (link, stop) => this.#send(link, batch, statement, stop),
          signal,
        );
      } catch (error) {
        if (!(error instanceof Lost)) throw error;
        if (batch.started) throw cutOff(this.#settings, error.cause as Error);
        if (spare === 0) throw connectionFailed(this.#settings, error.cause);
      }
    }
  }

  /** Runs a query of Askbook's own, and gives its rows as objects. */
  async select<Row>(sql: string, signal?: AbortSignal): Promise<Row[]> {
    const text = `SELECT pg_catalog.json_agg(found) FROM (${sql}) AS found`;
    const statement = { text, parameters: [], rowCap: 1, timeoutMs: OWN_QUERY_TIMEOUT_MS };
    return JSON.parse((await this.read(statement, signal)).rows[0]?.[0] ?? '[]') as Row[];
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  async #send(link: Link, batch: ReadOnlyBatch, { timeoutMs }: Statement, signal: AbortSignal) {
    const work = async () => {
      try {
        const rows = await link.client.query(batch).outcome;
        // Rows beyond the cap are still coming, and only a closed socket stops them.
        if (!batch.ended) link.drop();
        return rows;
      } catch (error) {
        if (!(error instanceof pg.DatabaseError) || /^(08[^P]|57P)/.test(error.code ?? '')) {
          link.drop();
          if (error instanceof AskbookError) throw error;
          throw new Lost('The connection was lost.', { cause: error });
        }
        await link.client.query(END.join(';')).catch(() => link.drop());
        throw error.code === '57014' && performance.now() - start >= timeoutMs
          ? timeoutError(timeoutMs)
          : sqlError(error);
      }
    };
    const start = performance.now();
    const stop = (attempt: number) =>
      attempt < CANCELS_BEFORE_DROPPING ? link.cancel() : link.drop();
    try {
      // The server keeps the time limit. This later one is for a server that has gone silent.
      const limits = { signal, timeoutMs, graceMs: 500 };
      return await stoppable(work, { ...limits, repeatMs: CANCEL_EVERY_MS, stop });
    } finally {
      if (!link.usable) link.drop();
    }
  }
}

class Lost extends Error {}

function cutOff(settings: Settings, cause: Error): AskbookError {
  return new AskbookError(
    'connection-failed',
    `The connection to the ${labelOf(settings)} was lost during the query: ${cause.message.replace(/\.$/, '')}.`,
    'Run it again once the server is back: Askbook reconnects by itself.',
    { cause },
  );
}

function sqlError(error: pg.DatabaseError): AskbookError {
  const sentences = [error.message, error.detail, error.hint].flatMap((text) =>
    text ? text.replace(/(?<![.?!])$/, '.') : [],
  );
  const remedy = 'Correct the query and run it again.';
  return new AskbookError('sql-error', sentences.join(' '), remedy, { cause: error });
}

import type { Connection } from './connection.js';

/**
 * An empty database, opened and tried out before anything is asked. That loads DuckDB and the
 * guard's parser, which any first query needs, and touches none of the user's data.
 */
export class SpareConnection {
  #opening: Promise<Connection | undefined> | undefined;
  #closing: Promise<unknown> | undefined;

  /** Whatever goes wrong, the first query meets it again and reports it. */
  open(connect: () => Promise<Connection>): void {
    this.#opening = connect().then(tryOut, () => undefined);
  }

  /** Gives it once, if it is wanted. Otherwise it is closed, and nobody waits for that. */
  async take(isWanted: boolean): Promise<Connection | undefined> {
    const opening = this.#opening;
    this.#opening = undefined;
    if (isWanted) return opening;
    this.#closing ??= opening?.then((spare) => spare?.warehouse.close()).catch(() => undefined);
    return undefined;
  }

  async close(): Promise<void> {
    await this.take(false);
    await this.#closing;
  }
}

async function tryOut(connection: Connection): Promise<Connection> {
  await connection.query('SELECT 1').catch(() => undefined);
  return connection;
}

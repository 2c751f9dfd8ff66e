import { randomUUID } from 'node:crypto';
import { AskbookError, type ResultTable, type Table } from '../../protocol/index.js';

/** What fits in one request, which is what a restarted server needs. */
const MOST = { bytes: 16 * 2 ** 20, results: 200 };

interface Held {
  readonly version: string;
  readonly table: Table;
  readonly bytes: number;
}

/** The notebook's results that SQL on the server may read. The server has only copies. */
export class HeldResults {
  readonly #held = new Map<string, Held>();

  /** Throws if there is no room for it. */
  hold(name: string, { columns, rows, truncated, notices }: ResultTable): void {
    this.#held.delete(name);
    const table = { columns, rows, truncated, notices };
    const bytes = Buffer.byteLength(JSON.stringify(table));
    const total = [...this.#held.values()].reduce((sum, each) => sum + each.bytes, bytes);
    if (total > MOST.bytes || this.#held.size >= MOST.results) {
      const cause = `A server takes at most ${MOST.results} results, of 16 MB in all.`;
      throw new AskbookError('too-large', cause, 'Use its SQL as a subquery.');
    }
    this.#held.set(name, { version: randomUUID(), table, bytes });
  }

  drop(name: string): void {
    this.#held.delete(name);
  }

  entries(): [name: string, table: Table][] {
    return [...this.#held].map(([name, { table }]) => [name, table]);
  }

  /** Each result's version, and the tables of those that are chosen. */
  list(withTable: (name: string) => boolean): object[] {
    return [...this.#held].map(([name, { version, table }]) => ({
      name,
      version,
      ...(withTable(name) && { table }),
    }));
  }
}

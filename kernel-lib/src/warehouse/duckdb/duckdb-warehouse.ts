import { version } from '@duckdb/node-api';
import type { DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import type { GuardedQuery } from '../../guard/index.js';
import { LEFT_OUT_SCHEMA, quoteName, quoteText } from '../../protocol/index.js';
import type {
  Catalog,
  Caveat,
  Finding,
  LoadedTable,
  ResultTable,
  Table,
} from '../../protocol/index.js';
import { cached } from '../cached.js';
import { Pool } from '../pool.js';
import { checkBindable } from '../result-tables.js';
import { planOf } from '../statement.js';
import type { Statement } from '../statement.js';
import type { LocalWarehouse } from '../warehouse.js';
import { SCRATCH } from './attach.js';
import { carryOver } from './carry-over.js';
import { readTables, readVocabulary } from './catalog.js';
import type { Relation } from './catalog.js';
import { runReadOnly } from './query.js';
import { storeResult } from './store-result.js';

interface Opened {
  readonly instance: DuckDBInstance;
  readonly label: string;
  readonly timeZone: string;
  readonly database: string;
  readonly searchPath: string;
  readonly loaded: readonly LoadedTable[];
  /** The only folder in which it can write. */
  readonly spill: string;
  release(): Promise<void>;
}

export class DuckDbWarehouse implements LocalWarehouse {
  readonly label: string;
  readonly #opened: Opened;
  /** For users' and models' SQL. Each running query holds one of Node's four worker threads. */
  readonly #readers: Pool<DuckDBConnection>;
  /** For Askbook's own SQL. No user's macro is on its search path. */
  readonly #own: Pool<DuckDBConnection>;
  readonly #resultCaveats = new Map<string, readonly Caveat[] | undefined>();
  readonly #vocabulary = cached(() => this.#own.use(readVocabulary));
  readonly #catalog = cached(() => this.#readCatalog());

  constructor(opened: Opened) {
    this.label = opened.label;
    this.#opened = opened;
    this.#readers = this.#pool(2, opened.searchPath);
    this.#own = this.#pool(1, `${SCRATCH}.main`);
  }

  catalog(options?: { readonly refresh?: boolean }): Promise<Catalog> {
    if (options?.refresh) this.#catalog.forget();
    return this.#catalog.get();
  }

  run(query: Statement, signal?: AbortSignal): Promise<Table> {
    const { timeZone } = this.#opened;
    return this.#readers.use(
      (connection, stop) => runReadOnly(connection, query, { signal: stop, timeZone }),
      signal,
    );
  }

  async explain(query: GuardedQuery, signal?: AbortSignal): Promise<void> {
    await this.run(planOf(query), signal);
  }

  async bindResult(name: string, table: ResultTable): Promise<void> {
    checkBindable(name, table, await this.catalog());
    await this.#own.use((own) => storeResult(own, name, table, this.#opened.timeZone));
    this.#resultCaveats.set(name, table.caveats);
    this.#catalog.forget();
  }

  async unbindResult(name: string): Promise<void> {
    const { tables } = await this.catalog();
    if (!tables.some((table) => table.kind === 'result' && table.name === name)) return;
    await this.#own.use((own) => own.run(`DROP TABLE IF EXISTS ${quoteName(name)}`));
    this.#resultCaveats.delete(name);
    this.#catalog.forget();
  }

  copyTables(tables: readonly LoadedTable[], scratch: DuckDBConnection): Promise<void> {
    return this.#own.use((own) => carryOver(own, scratch, tables, this.#opened.spill));
  }

  async diagnose(): Promise<Finding[]> {
    const count = (await this.catalog()).tables.length;
    const detail = `DuckDB ${version()}, read-only, with ${count} ${count === 1 ? 'table' : 'tables'}.`;
    return [{ subject: 'Database', state: 'ok', detail }];
  }

  async close(): Promise<void> {
    await Promise.all([this.#readers.close(), this.#own.close()]);
    await this.#opened.release();
  }

  #pool(size: number, searchPath: string): Pool<DuckDBConnection> {
    return new Pool({
      size,
      connect: async () => {
        const connection = await this.#opened.instance.connect();
        await connection.run(`SET search_path = ${quoteText(searchPath)}`);
        return connection;
      },
      isUsable: () => true,
      disconnect: (connection) => connection.closeSync(),
    });
  }

  async #readCatalog(): Promise<Catalog> {
    const { database, loaded } = this.#opened;
    const vocabulary = await this.#vocabulary.get();
    const byName = new Map(loaded.map((table) => [table.name, table]));
    const known = (relation: Relation) => {
      if (relation.database !== SCRATCH) return undefined;
      const table = byName.get(relation.name);
      if (table && relation.schema === LEFT_OUT_SCHEMA) return { kind: 'table' as const };
      const caveats = table?.caveats ?? this.#resultCaveats.get(relation.name) ?? [];
      const stated = caveats.length > 0 && { caveats };
      return table
        ? { kind: 'table' as const, estimatedRows: table.rowCount, ...stated }
        : { kind: 'result' as const, ...stated };
    };
    const all = await this.#own.use((own) => readTables(own, vocabulary.functions, known));
    const unlisted = all.filter(
      ({ schema, name }) => schema === LEFT_OUT_SCHEMA && byName.has(name),
    );
    const tables = all
      .filter((table) => !unlisted.includes(table))
      .map((table) => {
        const formats = table.schema === 'main' && byName.get(table.name)?.formats;
        if (!formats) return table;
        return {
          ...table,
          columns: table.columns.map((column) => ({ ...column, ...formats[column.name] })),
        };
      });
    return {
      dialect: 'duckdb',
      database,
      searchPath: ['main'],
      tables,
      ...(unlisted.length > 0 && { unlisted }),
      ...vocabulary,
    };
  }
}

import type { DuckDBConnection } from '@duckdb/node-api';
import type { GuardedQuery } from '../guard/index.js';
import type { Catalog, Finding, LoadedTable, ResultTable, Table } from '../protocol/index.js';

/**
 * A read-only connection. Methods throw `AskbookError` (`sql-error`, `timeout`,
 * `connection-failed`), or the signal's reason once the engine has stopped the query.
 */
export interface Warehouse {
  /** Names the source for people. It never holds a password. */
  readonly label: string;
  /** Cached, and the same object until something changes; `refresh` reads it again. */
  catalog(options?: { readonly refresh?: boolean }): Promise<Catalog>;
  run(query: GuardedQuery, signal?: AbortSignal): Promise<Table>;
  /** Plans the query without running it, and throws what the engine objects to. */
  explain(query: GuardedQuery, signal?: AbortSignal): Promise<void>;
  /** Makes a result queryable under a name, in place of any earlier result of that name. */
  bindResult(name: string, table: ResultTable): Promise<void>;
  /** Takes a bound result out of the catalog. Does nothing if no result has the name. */
  unbindResult(name: string): Promise<void>;
  /** Reports, among other things, a database user that can write. */
  diagnose(): Promise<Finding[]>;
  close(): Promise<void>;
}

export interface LocalWarehouse extends Warehouse {
  /** Copies tables that were loaded here into the scratch database of its successor. */
  copyTables(tables: readonly LoadedTable[], scratch: DuckDBConnection): Promise<void>;
}

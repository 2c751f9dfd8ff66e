import type { DuckDbOptions } from './duckdb/open.js';
import type { Warehouse } from './warehouse.js';

export type { DuckDbOptions, LoadedTable } from './duckdb/open.js';
export { redactSecrets } from './redact-secrets.js';
export type * from './warehouse.js';

export async function openDuckDb(options: DuckDbOptions): Promise<Warehouse> {
  return (await import('./duckdb/open.js')).open(options);
}

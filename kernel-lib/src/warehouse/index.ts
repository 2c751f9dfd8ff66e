import type { DuckDbOptions } from './duckdb/open.js';
import type { PostgresOptions } from './postgres/open.js';
import type { TrinoOptions } from './trino/open.js';
import type { LocalWarehouse, Warehouse } from './warehouse.js';

export { CombinedWarehouse } from './combined-warehouse.js';
export type { DuckDbOptions } from './duckdb/open.js';
export { LARGEST_RESULT } from './result-size.js';
export { checkBindable, withDistinctNames } from './result-tables.js';
export type * from './warehouse.js';

export async function openDuckDb(options: DuckDbOptions): Promise<LocalWarehouse> {
  return (await import('./duckdb/open.js')).open(options);
}

export async function openTrino(options: TrinoOptions): Promise<Warehouse> {
  return (await import('./trino/open.js')).open(options);
}

export async function openPostgres(options: PostgresOptions): Promise<Warehouse> {
  return (await import('./postgres/open.js')).open(options);
}

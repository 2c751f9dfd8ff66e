import type { GuardedQuery } from '../../guard/index.js';
import type { Catalog, CatalogTable, Finding, Table } from '../../protocol/index.js';
import { cached } from '../cached.js';
import { cappedTable, checkBindable, withDistinctNames } from '../result-tables.js';
import { planOf } from '../statement.js';
import type { Warehouse } from '../warehouse.js';
import { readCatalog } from './catalog.js';
import { decoderFor } from './cells.js';
import type { Dictionary } from './cells.js';
import { diagnose } from './diagnose.js';
import type { Server } from './server.js';

export class PostgresWarehouse implements Warehouse {
  readonly label: string;
  readonly #server: Server;
  readonly #dictionary: Dictionary;
  readonly #results = new Map<string, Table>();
  readonly #stored = cached(() => readCatalog(this.#server, this.#dictionary.types));
  readonly #catalog = cached(async () => withResults(await this.#stored.get(), this.#results));

  constructor(label: string, server: Server, dictionary: Dictionary) {
    this.label = label;
    this.#server = server;
    this.#dictionary = dictionary;
  }

  catalog(options?: { readonly refresh?: boolean }): Promise<Catalog> {
    if (options?.refresh) {
      this.#stored.forget();
      this.#catalog.forget();
    }
    return this.#catalog.get();
  }

  async run(query: GuardedQuery, signal?: AbortSignal): Promise<Table> {
    const { fields, rows } = await this.#server.read(query, signal);
    const { types } = this.#dictionary;
    await types.load(
      fields.map(({ dataTypeID }) => dataTypeID),
      signal,
    );
    const decoders = fields.map(({ dataTypeID }) => decoderFor(dataTypeID, this.#dictionary));
    return cappedTable(
      fields.map(({ name, dataTypeID, dataTypeModifier }) => ({
        name,
        ...types.describe(dataTypeID, dataTypeModifier),
      })),
      rows.map((row) => decoders.map((decode, at) => decode(row[at] ?? null))),
      query.rowCap,
    );
  }

  async explain(query: GuardedQuery, signal?: AbortSignal): Promise<void> {
    await this.#server.read(planOf(query), signal);
  }

  async bindResult(name: string, table: Table): Promise<void> {
    checkBindable(name, table, await this.catalog());
    const { columns, rows, truncated } = table;
    this.#results.set(name, { columns: withDistinctNames(columns), rows, truncated });
    this.#catalog.forget();
  }

  unbindResult(name: string): Promise<void> {
    if (this.#results.delete(name)) this.#catalog.forget();
    return Promise.resolve();
  }

  async diagnose(): Promise<Finding[]> {
    return diagnose(this.#server, await this.#stored.get(), this.label);
  }

  close(): Promise<void> {
    return this.#server.close();
  }
}

/** A read-only user can store nothing, so a result's rows stay here and travel with each query. */
function withResults(catalog: Catalog, results: ReadonlyMap<string, Table>): Catalog {
  if (results.size === 0) return catalog;
  const schema = catalog.searchPath[0] ?? 'public';
  const bound = [...results]
    // A table of that name may have been created since.
    .filter(([name]) => !catalog.tables.some((table) => table.name === name))
    .map(([name, inline]): CatalogTable => ({
      schema,
      name,
      kind: 'result',
      columns: inline.columns,
      primaryKey: [],
      foreignKeys: [],
      estimatedRows: inline.rows.length,
      inline,
    }));
  const searchPath = [...new Set([...catalog.searchPath, schema])];
  return { ...catalog, searchPath, tables: [...catalog.tables, ...bound] };
}

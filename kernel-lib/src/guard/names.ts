import type { Catalog, CatalogTable, Dialect } from '../protocol/index.js';

/** DuckDB and PostgreSQL fold only ASCII letters, so `É` and `é` stay two names. */
export function lowerAscii(name: string): string {
  return name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** Compares parsed names. PostgreSQL's parser has already folded the unquoted ones. */
export function sameName(a: string, b: string | undefined, dialect: Dialect): boolean {
  if (a === b) return true;
  return dialect !== 'postgres' && a.length === b?.length && lowerAscii(a) === lowerAscii(b);
}

/** The table that the engine would read for `[[database.]schema.]name`. */
export function findTable(path: readonly string[], catalog: Catalog): CatalogTable | undefined {
  const same = (a: string, b: string | undefined) => sameName(a, b, catalog.dialect);
  const [name = '', schema, database, ...beyond] = path.toReversed();
  if (beyond.length > 0 || (database !== undefined && !same(database, catalog.database))) return;

  const all = catalog.unlisted ? [...catalog.tables, ...catalog.unlisted] : catalog.tables;
  const namesakes = all.filter((table) => same(table.name, name));
  const within = (wanted: string) => namesakes.find((table) => same(table.schema, wanted));
  const onPath = () => catalog.searchPath.map(within).find((table) => table !== undefined);
  if (schema === undefined) {
    // PostgreSQL looks among its system tables before it looks along the search path.
    const found = onPath();
    const system = catalog.dialect === 'postgres' && name.startsWith('pg_') && !found?.inline;
    return system ? undefined : found;
  }
  const namesDatabase =
    catalog.dialect === 'duckdb' && database === undefined && same(schema, catalog.database);
  return within(schema) ?? (namesDatabase ? within('main') : undefined);
}

import type { Catalog, TableName } from './catalog.js';

type Naming = Pick<Catalog, 'dialect' | 'reservedWords'>;

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function quoteText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** A name as a person would write it: quoted only when it has to be. */
export function sqlName(name: string, { dialect, reservedWords }: Naming): string {
  const plain = dialect === 'postgres' ? /^[a-z_][a-z0-9_]*$/ : /^[A-Za-z_]\w*$/;
  return plain.test(name) && !reservedWords.has(name.toLowerCase()) ? name : quoteName(name);
}

/** False for the table that the search path finds under its name. */
export function needsSchema(table: TableName, catalog: Catalog): boolean {
  const fold = (name: string) => (catalog.dialect === 'postgres' ? name : name.toLowerCase());
  const namesakes = catalog.tables.filter(({ name }) => fold(name) === fold(table.name));
  const found = catalog.searchPath.find((path) => namesakes.some(({ schema }) => schema === path));
  return found !== table.schema;
}

/** The shortest name by which SQL reaches the table. */
export function sqlTableName(table: TableName, catalog: Catalog): string {
  const name = sqlName(table.name, catalog);
  return needsSchema(table, catalog) ? `${sqlName(table.schema, catalog)}.${name}` : name;
}

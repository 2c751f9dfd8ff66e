import type { Catalog, CatalogColumn, CatalogTable, TableName } from './catalog.js';
import { needsSchema, sqlTableName } from './sql-text.js';

const spellings = ({ schema, name }: TableName) => [name, `${schema}.${name}`];
const fold = (name: string) => name.replaceAll('"', '').toLowerCase();

/** Every table that a person may mean by `name` or `schema.name`, whatever its case and quotes. */
export function tablesNamed<Named extends TableName>(typed: string, tables: readonly Named[]) {
  const wanted = fold(typed);
  return tables.filter((table) => spellings(table).some((each) => fold(each) === wanted));
}

/** The one of them that is meant: as SQL writes it, as it is stored, or on the search path. */
export function tableNamed(typed: string, catalog: Catalog): CatalogTable | undefined {
  const preferences = [
    (table: CatalogTable) => sqlTableName(table, catalog) === typed,
    (table: CatalogTable) => spellings(table).includes(typed),
    (table: CatalogTable) => !needsSchema(table, catalog),
  ];
  const [only, rival] = preferences.reduce(
    (tables, isPreferred) => (tables.some(isPreferred) ? tables.filter(isPreferred) : tables),
    tablesNamed(typed, catalog.tables),
  );
  return rival ? undefined : only;
}

/** The column of just this name or, failing that, of this name in another case. */
export function columnNamed(typed: string, table?: CatalogTable): CatalogColumn | undefined {
  return (
    table?.columns.find(({ name }) => name === typed) ??
    table?.columns.find(({ name }) => name.toLowerCase() === typed.toLowerCase())
  );
}

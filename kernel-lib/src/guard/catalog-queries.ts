import { quoteName, quoteText, type Catalog } from '../protocol/index.js';

/** SHOW TABLES, answered with what the user may read rather than what the engine has. */
export function listTables({ tables }: Catalog): string {
  const rows = tables.map(({ schema, name, kind }) => [schema, name, kind]);
  return selectTexts('tables', ['schema', 'name', 'kind'], rows);
}

/** A SELECT that returns the given rows and reads nothing. */
export function selectTexts(
  alias: string,
  columns: readonly string[],
  rows: readonly (readonly (string | undefined)[])[],
): string {
  const write = (row: (typeof rows)[number]) =>
    `  (${row.map((text) => (text === undefined ? 'NULL' : quoteText(text))).join(', ')})`;
  const values = (rows.length > 0 ? rows : [columns]).map(write).join(',\n');
  const names = columns.map(quoteName).join(', ');
  const none = rows.length > 0 ? '' : ' WHERE FALSE';
  return `SELECT * FROM (VALUES\n${values}\n) AS ${quoteName(alias)} (${names})${none}`;
}

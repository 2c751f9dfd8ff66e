import { sqlTableName, type Catalog } from '../protocol/index.js';

/** The column that an engine's error is about. */
export const missingColumn = (error: string): string | undefined =>
  /column (?:named )?"?(?:\w+\.)?([^"\s]+)"?/i.exec(error)?.[1];

/** An engine says that a column is missing, but not that another table has it. */
export function withColumnOwners(error: string, catalog: Catalog): string {
  const name = missingColumn(error);
  const owners = catalog.tables.filter(({ columns }) =>
    columns.some((column) => column.name.toLowerCase() === name?.toLowerCase()),
  );
  if (owners.length === 0 || owners.length > 3) return error;
  return `${name ?? ''} is a column of ${owners.map((table) => sqlTableName(table, catalog)).join(' and ')}. ${error}`;
}

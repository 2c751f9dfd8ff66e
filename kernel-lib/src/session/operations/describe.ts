import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import {
  AskbookError,
  createAnswer,
  sqlTableName,
  tableNamed,
  tablesNamed,
  type Catalog,
  type CatalogTable,
} from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import { listing } from '../listing.js';
import { defineOperation } from '../operation.js';

export const describe = defineOperation({
  summary: "Show a table's columns, types, keys and comments",
  example: 'describe orders',
  input: z.strictObject({ table: z.string().trim().min(1).max(1000) }),
  argument: 'table',
  permission: 'browse',
  served: true,
  async handle(workspace, input, run) {
    const { warehouse } = await workspace.connectionWithData(run);
    const catalog = await warehouse.catalog({ refresh: true });
    const table = requireTable(input.table.replace(/;$/, ''), catalog);
    const records = table.columns.map((column) => {
      const parent = table.foreignKeys.find(({ columns }) => columns.includes(column.name));
      const keys = [
        ...(table.primaryKey.includes(column.name) ? ['primary key'] : []),
        ...(parent ? [`→ ${sqlTableName(parent.references, catalog)}`] : []),
      ];
      return {
        column: column.name,
        type: column.nativeType,
        key: keys.join(', '),
        values: column.enumValues?.join(', '),
        description: column.description,
      };
    });
    const heading = `${sqlTableName(table, catalog)}: ${counted(records.length, 'column')}.`;
    return createAnswer({
      ...listing(records),
      text: `${heading} ${table.description ?? ''}`.trim(),
    });
  },
});

function requireTable(typed: string, catalog: Catalog): CatalogTable {
  const found = tableNamed(typed, catalog);
  if (found) return found;
  const written = (table: CatalogTable) => sqlTableName(table, catalog);
  const alike = tablesNamed(typed, catalog.tables);
  if (alike.length > 1) {
    const names = alike.map(written).join(', ');
    throw new AskbookError('usage', `${typed} could be any of ${names}.`, 'Name one of them.');
  }
  const names = catalog.tables.map(written);
  const hint = names.length > 0 ? `Did you mean ${closest(typed, names)}? ` : '';
  throw new AskbookError(
    'unknown-table',
    `There is no table ${typed}.`,
    `${hint}%tables lists them.`,
  );
}

import { z } from 'zod';
import { createAnswer, sqlTableName, type Catalog, type Table } from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import { listing } from '../listing.js';
import { defineOperation } from '../operation.js';

export function listTables(catalog: Catalog, pattern = ''): Table {
  const part = pattern.toLowerCase();
  return listing(
    catalog.tables
      .filter(({ schema, name }) => `${schema}.${name}`.toLowerCase().includes(part))
      .map((table) => ({
        table: sqlTableName(table, catalog),
        kind: table.kind,
        columns: table.columns.length,
        description: table.description,
      })),
  );
}

export const tables = defineOperation({
  summary: 'List the tables, or those whose name contains some text',
  example: 'tables order',
  input: z.strictObject({ pattern: z.string().trim().optional() }),
  argument: 'pattern',
  permission: 'browse',
  served: true,
  async handle(workspace, { pattern }, run) {
    const { warehouse } = await workspace.connectionWithData(run);
    const table = listTables(await warehouse.catalog({ refresh: true }), pattern);
    return createAnswer({ ...table, text: `${counted(table.rows.length, 'table')}.` });
  },
});

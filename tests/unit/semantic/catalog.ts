import { fileURLToPath } from 'node:url';
import { loadModel } from '../../../kernel-lib/src/semantic/index.js';

const TYPES = { text: 'text', date: 'date', timestamp: 'timestamp', boolean: 'boolean' };

/** Tables are given as `{ 'schema.name': 'column type, column type' }`; the type may be left out. */
export function catalogOf(dialect, tables) {
  return {
    dialect,
    database: 'shop',
    searchPath: ['main'],
    reservedWords: new Set(['order', 'group', 'user', 'end', 'true', 'false', 'null']),
    functions: [],
    tables: Object.entries(tables).map(([path, columns]) => ({
      schema: path.includes('.') ? path.split('.')[0] : 'main',
      name: path.split('.').at(-1),
      kind: 'table',
      primaryKey: [],
      foreignKeys: [],
      columns: String(columns)
        .split(', ')
        .map((column) => {
          const [name, nativeType = 'integer'] = column.split(' ');
          return { name, nativeType, type: TYPES[nativeType] ?? 'number' };
        }),
    })),
  };
}

export const calendar = { timeZone: 'UTC', weekStart: 1, fiscalYearStart: 1 };

export const retail = await loadModel(
  fileURLToPath(new URL('../../../semantic/retail', import.meta.url)),
);

export const retailContext = (dialect = 'duckdb') => ({
  model: retail,
  calendar,
  catalog: catalogOf(dialect, {
    regions: 'region_id, region_name text',
    stores: 'store_id, store_name text, city text, region_id',
    products:
      'product_id, sku text, product_name text, category text, list_price decimal, unit_cost decimal',
    customers: 'customer_id, customer_name text, email text, segment text, signup_date date',
    orders: 'order_id, order_date date, customer_id, store_id, channel text, status text',
    order_lines:
      'order_line_id, order_id, product_id, quantity, unit_price decimal, discount decimal, revenue decimal',
    stock: 'store_id, product_id, units_on_hand, reorder_point, out_of_stock_since date',
  }),
});

export const of = (...members) => members.map((member) => ({ member }));

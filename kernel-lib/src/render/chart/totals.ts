import { expressionOf, isPlainTotal, selectParts } from '../../protocol/index.js';
import { queryShape, type Result } from './query-shape.js';
import type { Plan } from './plan.js';

/** True when the plan's values may be added across rows, and no row is missing from the sum. */
export function addsUp({ y }: Plan, table: Result): boolean {
  if (y.length === 0 || queryShape(table).partial) return false;
  const items = selectParts(table.sql ?? '')?.items;
  return y.every(({ column }) => {
    if (column.role) return column.role === 'total';
    const item = items?.length === table.columns.length && items[table.columns.indexOf(column)];
    return item ? isPlainTotal(expressionOf(item, column.name)) : false;
  });
}

import type { Answer, Cell, Column, Table } from '../../protocol/index.js';
import { withDistinctNames } from '../../warehouse/index.js';
import type { Result } from './result.js';

export function toResult({ steps, ...answer }: Answer): Result {
  return { ...withObjects(answer), ...(steps && { steps: steps.map(withObjects) }) };
}

/** A repeated column gets the name that SQL will know it by, so that none hides another. */
function withObjects<Held extends Table>(table: Held) {
  const columns = withDistinctNames(table.columns);
  const names = columns.map(({ name }) => name);
  // A copy is many times quicker to make than a new object, and keeps `__proto__` a plain key.
  const blank = Object.fromEntries<Cell>(names.map((name) => [name, null]));
  const rows = table.rows.map((row) => {
    const object = { ...blank };
    names.forEach((name, index) => (object[name] = row[index] ?? null));
    return object;
  });
  return { ...table, columns, rows };
}

/** The TypeScript type of a table's rows. */
export function rowType(table: Table): string {
  const fields = withDistinctNames(table.columns).map(
    (column, index) => `${JSON.stringify(column.name)}: ${cellType(column, table.rows, index)}`,
  );
  return `{ ${fields.join('; ')} }`;
}

/** By what the column holds: a number too exact for a double is a string, and must not pass as one. */
function cellType({ type }: Column, rows: Table['rows'], index: number): string {
  const held = new Set<string>();
  for (const row of rows) if (row[index] !== null) held.add(typeof row[index]);
  if (held.has('object') || (held.size === 0 && type === 'other')) return 'any';
  if (held.size > 0) return [...held].sort().join(' | ');
  return type === 'number' || type === 'boolean' ? type : 'string';
}

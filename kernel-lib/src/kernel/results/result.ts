import type { Answer, Cell, Column, Table } from '../../protocol/index.js';

/** An answer as TypeScript holds it: each row is an object, with a property for each column. */
export interface Result<Row = Record<string, Cell>> extends Omit<Answer, 'rows'> {
  readonly rows: Row[];
}

/** Gives a repeated column name a number, so that no column hides another. */
export function withUniqueNames<Rows extends Table>(table: Rows): Rows {
  const taken = new Set(table.columns.map(({ name }) => name));
  const seen = new Set<string>();
  const columns = table.columns.map((column): Column => {
    let { name } = column;
    if (seen.has(name)) for (let n = 2; taken.has(name); n++) name = `${column.name}_${n}`;
    seen.add(name);
    taken.add(name);
    return { ...column, name };
  });
  return { ...table, columns };
}

export function toResult(answer: Answer): Result {
  const { columns } = withUniqueNames(answer);
  const rows = answer.rows.map((row) =>
    Object.fromEntries(columns.map(({ name }, index) => [name, row[index] ?? null])),
  );
  return { ...answer, columns, rows };
}

/** The TypeScript type of a table's rows. */
export function rowType(table: Table): string {
  const fields = withUniqueNames(table).columns.map(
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

import { numberOf, type Cell, type Table } from '../../../protocol/index.js';

export type Row = Readonly<Record<string, Cell>>;

export function recordsOf({ columns, rows }: Table): Row[] {
  return rows.map((row) =>
    Object.fromEntries(columns.map(({ name }, at) => [name, row[at] ?? null])),
  );
}

/** A result's one row of numbers. A null is NaN, which passes no test. */
export function numbersOf(table: Table): (name: string) => number {
  const [row] = recordsOf(table);
  return (name) => numberOf(row?.[name]) ?? NaN;
}

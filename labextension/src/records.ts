import type { Table } from './protocol.js';

/** A listing's rows by column name. A column that is empty throughout is absent. */
export function recordsOf({ columns, rows }: Table): Partial<Record<string, string>>[] {
  return rows.map((row) =>
    Object.fromEntries(
      columns.map(({ name }, at) => [name, typeof row[at] === 'string' ? row[at] : '']),
    ),
  );
}

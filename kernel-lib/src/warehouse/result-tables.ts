import { AskbookError } from '../protocol/index.js';
import type { Catalog, Cell, Column, Table } from '../protocol/index.js';

export function cappedTable(columns: Column[], rows: Cell[][], rowCap: number): Table {
  return { columns, rows: rows.slice(0, rowCap), truncated: rows.length > rowCap };
}

/** Refuses a result that would hide a real table, or that SQL could not read. */
export function checkBindable(name: string, table: Table, { tables }: Catalog): void {
  const taken = tables.find(
    (other) => other.kind !== 'result' && other.name.toLowerCase() === name.toLowerCase(),
  );
  if (taken) {
    const cause = `The database already has a ${taken.kind} named ${taken.name}.`;
    throw new AskbookError('usage', cause, 'Give the result another name.');
  }
  if (name === '' || table.columns.length === 0) {
    const cause = 'A result needs a name and at least one column to be queried.';
    throw new AskbookError('usage', cause, 'Select a column, and name the result.');
  }
}

/** A table cannot repeat a column name as a result can: the second `id` becomes `id_1`. */
export function withDistinctNames(columns: readonly Column[]): Column[] {
  const original = new Set(columns.map(({ name }) => name.toLowerCase()));
  const used = new Set<string>();
  return columns.map((column) => {
    let name = column.name;
    for (let suffix = 1; used.has(name.toLowerCase()); suffix += 1) {
      const candidate = `${column.name}_${suffix}`;
      if (!original.has(candidate.toLowerCase())) name = candidate;
    }
    used.add(name.toLowerCase());
    return { ...column, name };
  });
}

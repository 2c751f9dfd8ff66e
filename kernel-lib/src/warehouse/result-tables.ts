import { AskbookError, distinctNames } from '../protocol/index.js';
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

/** A table cannot repeat a column name as a result can. */
export function withDistinctNames(columns: readonly Column[]): Column[] {
  const names = distinctNames(columns.map(({ name }) => name));
  return columns.map((column, at) => ({ ...column, name: names[at] ?? column.name }));
}

import type { Cell, Column, ColumnType, Table } from '../../protocol/index.js';
import { usageError } from '../cell/errors.js';

/** A table from a result, as its rows now stand, or from any array of objects. */
export function toTable(data: unknown): Table {
  const source = (Array.isArray(data) ? { rows: data } : (data ?? {})) as Partial<Table>;
  const given: unknown = source.rows;
  if (!Array.isArray(given) || !given.every((row) => typeof row === 'object' && row !== null)) {
    throw usageError(
      'plot() takes a result or an array of objects.',
      'If it comes from sql or ask, put await before that call.',
    );
  }
  const records = given as Record<string, unknown>[];
  const known = new Map(source.columns?.map((column) => [column.name, column]));
  const names = [...new Set([...known.keys(), ...records.flatMap((row) => Object.keys(row))])];
  const rows = records.map((record) => names.map((name) => toCell(record[name])));
  const columns = names.map((name): Column => {
    const type = typeOf(records.map((record) => record[name]).filter((value) => value != null));
    return known.get(name) ?? { name, type, nativeType: type };
  });
  return { columns, rows, truncated: source.truncated ?? false };
}

function toCell(value: unknown): Cell {
  if (value instanceof Date) return value.toJSON();
  const inexact = typeof value === 'bigint' || (typeof value === 'number' && !isFinite(value));
  return inexact ? String(value) : ((value ?? null) as Cell);
}

function typeOf(values: readonly unknown[]): ColumnType {
  const all = (...types: string[]) => values.every((value) => types.includes(typeof value));
  const allLike = (pattern: RegExp) =>
    values.map(toCell).every((cell) => typeof cell === 'string' && pattern.test(cell));
  if (all('number', 'bigint')) return 'number';
  if (all('boolean')) return 'boolean';
  if (allLike(/^\d{4}-\d\d-\d\d$/)) return 'date';
  if (allLike(/^\d{4}-\d\d-\d\dT\d\d:/)) return 'timestamp';
  return all('string') ? 'text' : 'other';
}

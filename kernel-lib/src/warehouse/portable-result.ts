import type { Cell, Column, Table } from '../protocol/index.js';
import { exactCell } from './number-cells.js';

/** A result of any engine with types that DuckDB has, and the same values. */
export function portableResult({ columns, rows, truncated }: Table): Table {
  const ported = columns.map((column, at) =>
    port(
      column,
      rows.flatMap((row) => (row[at] === null ? [] : [row[at] as Cell])),
    ),
  );
  return {
    columns: columns.map((column, at) => ({ ...column, nativeType: ported[at]?.type ?? 'JSON' })),
    rows: rows.map((row) =>
      row.map((cell, at) => (cell === null ? null : (ported[at]?.cell?.(cell) ?? cell))),
    ),
    truncated,
  };
}

function port(
  { type, nativeType }: Column,
  cells: readonly Cell[],
): { type: string; cell?: (cell: Cell) => Cell } {
  if (type === 'timestamp')
    return { type: /tz|with time zone/i.test(nativeType) ? 'TIMESTAMPTZ' : 'TIMESTAMP' };
  if (type !== 'number') {
    const isText = cells.every((cell) => typeof cell === 'string');
    return {
      type:
        type === 'date' || type === 'boolean' ? type.toUpperCase() : isText ? 'VARCHAR' : 'JSON',
    };
  }
  if (/float|double|real/i.test(nativeType)) return { type: 'DOUBLE' };
  const numerals = (cells as readonly (number | string)[]).map(String);
  if (/int/i.test(nativeType)) return { type: 'BIGINT' };
  if (!numerals.every((numeral) => /^-?\d+(\.\d+)?$/.test(numeral))) return { type: 'DOUBLE' };
  const places = numerals.reduce(
    (most, numeral) => Math.max(most, numeral.split('.')[1]?.length ?? 0),
    0,
  );
  const padded = (cell: Cell) => {
    const [whole = '', fraction = ''] = (cell as number | string).toString().split('.');
    return exactCell(places > 0 ? `${whole}.${fraction.padEnd(places, '0')}` : whole);
  };
  return { type: `DECIMAL(38,${places})`, cell: padded };
}

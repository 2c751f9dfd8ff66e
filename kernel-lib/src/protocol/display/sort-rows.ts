import type { Cell, Table } from '../table.js';

export interface Sort {
  readonly column: number;
  readonly descending: boolean;
}

type Row = readonly Cell[];

/** Stable, with NULL last in both directions. */
export function sortRows({ columns, rows }: Table, { column, descending }: Sort): Row[] {
  const type = columns[column]?.type ?? 'text';
  const cellOf = (row: Row) => row[column] ?? null;
  const rankOf = type === 'number' ? sizeOf : /date|timestamp/.test(type) ? instantOf : undefined;
  const collator = new Intl.Collator(undefined, { numeric: true });
  // Past the millisecond, ISO text is in order as it is.
  const finer = type === 'number' ? compareDigits : rankOf ? order<string> : collator.compare;
  const keyed = rows
    .filter((row) => cellOf(row) !== null)
    .map((row) => {
      const text = textOf(cellOf(row));
      return { row, text, rank: rankOf?.(text) ?? 0 };
    });
  keyed.sort((a, b) => (order(a.rank, b.rank) || finer(a.text, b.text)) * (descending ? -1 : 1));
  return [...keyed.map(({ row }) => row), ...rows.filter((row) => cellOf(row) === null)];
}

function textOf(cell: Cell): string {
  return typeof cell === 'object' ? JSON.stringify(cell) : String(cell);
}

function order<Value extends number | bigint | string>(a: Value, b: Value): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Both engines put NaN above every number. */
function sizeOf(text: string): number {
  return Number.isNaN(+text) ? Infinity : +text;
}

/** For numbers that are too close for a double to tell apart. */
function compareDigits(a: string, b: string): number {
  if (a === b || ![a, b].every((text) => /^-?\d+(\.\d+)?$/.test(text))) return order(a, b);
  const scaled = (text: string) => {
    const [whole = '', fraction = ''] = text.split('.');
    return BigInt(whole + fraction.padEnd(a.length + b.length, '0'));
  };
  return order(scaled(a), scaled(b));
}

function instantOf(text: string): number {
  if (/infinity/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  const year = parseInt(text);
  if (text.endsWith('BC')) return -1e16 * year;
  // Without an offset it is a clock time, which the browser's own zone must not shift.
  const instant = Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text);
  return Number.isNaN(instant) ? 1e16 * year || 0 : instant;
}

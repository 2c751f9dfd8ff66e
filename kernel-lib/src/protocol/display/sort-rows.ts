import type { Cell, Column, Table } from '../table.js';

export interface Sort {
  readonly column: number;
  readonly descending: boolean;
}

type Row = readonly Cell[];

/** Stable, with NULL last in both directions. */
export function sortRows({ columns, rows }: Table, { column, descending }: Sort): Row[] {
  const compare = comparison(columns[column]?.type ?? 'text');
  const cellOf = (row: Row) => row[column] ?? null;
  const filled = rows.filter((row) => cellOf(row) !== null);
  filled.sort((a, b) => compare(textOf(cellOf(a)), textOf(cellOf(b))) * (descending ? -1 : 1));
  return [...filled, ...rows.filter((row) => cellOf(row) === null)];
}

function textOf(cell: Cell): string {
  return typeof cell === 'object' ? JSON.stringify(cell) : String(cell);
}

function comparison(type: Column['type']): (a: string, b: string) => number {
  if (type === 'number') return (a, b) => order(sizeOf(a), sizeOf(b)) || compareDigits(a, b);
  // Past the millisecond, ISO text is in order as it is.
  if (type === 'date' || type === 'timestamp')
    return (a, b) => order(instantOf(a), instantOf(b)) || order(a, b);
  const collator = new Intl.Collator(undefined, { numeric: true });
  return (a, b) => collator.compare(a, b);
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

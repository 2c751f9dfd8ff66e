import {
  periodFormatter,
  isIdName,
  isMeasureName,
  periodOf,
  type Cell,
  type Column,
  type Table,
} from '../../protocol/index.js';

/** `period` is a numbered year, month or hour; `id` is a number that names something. */
type Role = 'time' | 'period' | 'label' | 'id' | 'measure' | 'other';

/** A column, its values, and what it can be in a chart. */
export interface Field {
  readonly column: Column;
  readonly cells: readonly Cell[];
  readonly role: Role;
  /** The result's own columns, for a field that joins several. */
  readonly parts?: readonly Field[];
}

const PERIOD_LIMITS = {
  year: 9999,
  quarter: 4,
  month: 12,
  week: 53,
  day: 366,
  hour: 24,
  minute: 60,
};
const DATE_TEXT = /^\d{4}-(0[1-9]|1[0-2])(-[0-3]\d([T ]\d\d:\d\d.*)?)?$/;

export function readFields({ columns, rows }: Table): Field[] {
  return columns.map((column, at) => {
    const cells = rows.map((row) => row[at] ?? null);
    return { column, cells, role: roleOf(column, cells) };
  });
}

function roleOf({ name, type, format, role }: Column, cells: readonly Cell[]): Role {
  const every = (test: (cell: Cell) => boolean) =>
    cells.every((cell) => cell === null || test(cell));
  if (type === 'other' || cells.every((cell) => cell === null)) return 'other';
  if (type === 'date' || type === 'timestamp') return 'time';
  if (type === 'boolean') return 'label';
  if (type === 'number' && role && role !== 'key') return 'measure';
  if (type === 'text' && every((cell) => DATE_TEXT.test(cell as string))) return 'time';
  const period = format ? undefined : periodOf(name);
  const within = (least: number, most: number) =>
    every(
      (cell) => Number.isInteger(toNumber(cell)) && Number(cell) >= least && Number(cell) <= most,
    );
  if (period && within(period === 'year' ? 1000 : 0, PERIOD_LIMITS[period])) return 'period';
  if (type === 'text') return 'label';
  if (format) return 'measure';
  if (isIdName(name) && within(-Infinity, Infinity)) return 'id';
  return !isMeasureName(name) && within(1900, 2100) && isRun(cells) ? 'period' : 'measure';
}

/** Whole numbers with none missing between them, as years are and amounts seldom are. */
function isRun(cells: readonly Cell[]): boolean {
  const values = [...new Set(cells)].filter((cell) => cell !== null).map(Number);
  return values.length > 2 && Math.max(...values) - Math.min(...values) === values.length - 1;
}

/** Null for what cannot be placed on an axis: NULL, NaN, the infinities and words. */
export function toNumber(cell: Cell | undefined): number | null {
  const value = typeof cell === 'string' && cell.trim() ? Number(cell) : cell;
  return typeof value === 'number' && Math.abs(value) < 1e300 ? value : null;
}

export function labelsOf({ column, cells }: Field): string[] {
  return cells.map(periodFormatter(column, cells));
}

export function distinctCount(...fields: readonly Field[]): number {
  const [first, second] = fields;
  if (!first || !second) return new Set(first?.cells).size;
  return new Set(first.cells.map((_, row) => JSON.stringify(fields.map(({ cells }) => cells[row]))))
    .size;
}

/** True when the values only rise, or only fall, and are not all the same. */
export function isSorted({ cells }: Field): boolean {
  const values = cells.map(toNumber).filter((value) => value !== null);
  const direction = Math.sign((values.at(-1) ?? 0) - (values[0] ?? 0));
  return (
    direction !== 0 &&
    values.every((value, at) => (value - (values[at - 1] ?? value)) * direction >= 0)
  );
}

export function isTemporal({ role }: Field): boolean {
  return role === 'time' || role === 'period';
}

export function inTimeOrder(field: Field): boolean {
  if (field.role === 'period') return isSorted(field);
  return isSorted({ ...field, cells: field.cells.map((cell) => Date.parse(cell as string)) });
}

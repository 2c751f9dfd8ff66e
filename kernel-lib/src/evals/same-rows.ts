import type { Cell } from '../protocol/index.js';
import type { Rows } from './question.js';

interface Likeness {
  readonly ordered?: boolean;
  /** Relative, for fractions. Unless it is given, two whole numbers must be equal. */
  readonly tolerance?: number;
}

type Plain = null | number | string;

const TOLERANCE = 1e-6;
/** What a sum of floating-point numbers leaves where it should give zero. */
const NOISE = 1e-9;
const NUMERAL = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;
const MOMENT = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(\.\d*?)?0*(Z|[+-]\d\d(?::?\d\d)?)?$/;
const DURATION =
  /^P(?=.*\d)(?:(-?[\d.]+)D)?(?:T(?:(-?[\d.]+)H)?(?:(-?[\d.]+)M)?(?:(-?[\d.]+)S)?)?$/;
const DIGITS_OF_A_DOUBLE = 15;

/** True when some of the columns, each used once and in any order, hold the expected rows. */
export function holdsRows(rows: Rows, expected: Rows, likeness: Likeness = {}): boolean {
  if (rows.length !== expected.length) return false;
  const found = columnsOf(rows);
  const options = columnsOf(expected).map((wanted) =>
    found.flatMap((column, at) => {
      const paired = pair(column, wanted, likeness);
      return paired ? [{ at, ...paired }] : [];
    }),
  );
  const extend = (keys: readonly string[], ranks: readonly number[]) =>
    ranks.map((rank, row) => `${keys[row] ?? ''},${rank}`);
  const search = (used: readonly number[], ours: string[], theirs: string[]): boolean => {
    const tried = new Set<string>();
    const fits = (option: (typeof options)[number][number]) => {
      // Columns that are alike would otherwise be tried in every order.
      const signature = option.found.join();
      if (used.includes(option.at) || tried.has(signature)) return false;
      tried.add(signature);
      const [left, right] = [extend(ours, option.found), extend(theirs, option.wanted)];
      const isSame = left.toSorted().join('|') === right.toSorted().join('|');
      return isSame && search([...used, option.at], left, right);
    };
    return options[used.length]?.some(fits) ?? true;
  };
  return options.every((some) => some.length > 0) && search([], [], []);
}

function columnsOf(rows: Rows): Cell[][] {
  return (rows[0] ?? []).map((_, at) => rows.map((row) => row[at] ?? null));
}

/**
 * If two columns hold the same values, numbers each value so that those within the tolerance
 * share a number. Rows can then be compared exactly, however their last digits would sort.
 */
function pair(found: readonly Cell[], wanted: readonly Cell[], likeness: Likeness) {
  const isNumeric = [found, wanted].some((column) => column.some(isNumber));
  const isDuration = [found, wanted].every((column) =>
    column.every((cell) => cell === null || (typeof cell === 'string' && DURATION.test(cell))),
  );
  const read = (cell: Cell) => (isDuration ? secondsOf(cell) : plain(cell, isNumeric));
  const [ours = [], theirs = []] = [found, wanted].map((column) => {
    const cells = column.map((cell, row) => ({ value: read(cell), row }));
    return likeness.ordered ? cells : cells.sort((a, b) => compare(a.value, b.value));
  });
  const ranks = { found: new Array<number>(ours.length), wanted: new Array<number>(ours.length) };
  let first = 0;
  for (const [at, { value, row }] of theirs.entries()) {
    const own = ours[at];
    if (!own || !alike(own.value, value, likeness)) return undefined;
    if (!alike(theirs[first]?.value ?? null, value, likeness)) first = at;
    ranks.found[own.row] = ranks.wanted[row] = first;
  }
  return ranks;
}

/** A number that a double cannot hold comes as a string. Short ones, such as "007", are text. */
function isNumber(cell: Cell): boolean {
  if (typeof cell !== 'string') return typeof cell === 'number';
  return cell.length > DIGITS_OF_A_DOUBLE && NUMERAL.test(cell);
}

/** One length of time has many ISO spellings. */
function secondsOf(cell: Cell): Plain {
  if (typeof cell !== 'string') return null;
  const [, days = 0, hours = 0, minutes = 0, seconds = 0] = DURATION.exec(cell) ?? [];
  return ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds);
}

function plain(cell: Cell, isNumeric: boolean): Plain {
  if (cell === null) return null;
  if (typeof cell === 'boolean') return isNumeric ? Number(cell) : String(cell);
  if (typeof cell === 'object') return JSON.stringify(cell);
  if (typeof cell === 'number') return cell;
  if (isNumeric && NUMERAL.test(cell)) {
    // Two long identifiers may differ only in digits that a double would drop.
    const isLong = /^-?\d+$/.test(cell) && !Number.isSafeInteger(Number(cell));
    return isLong ? cell : Number(cell);
  }
  const [, day, time, fraction = '', zone = ''] = MOMENT.exec(cell) ?? [];
  if (day === undefined) return cell;
  const clock = `${time ?? ''}${fraction.replace(/\.$/, '')}`;
  return clock === '00:00:00' ? day : `${day} ${clock}${zone.replace(/^(Z|\+00(:?00)?)$/, '')}`;
}

function compare(a: Plain, b: Plain): number {
  const kind = (value: Plain) => (value === null ? 0 : typeof value === 'number' ? 1 : 2);
  if (a === null || b === null || kind(a) !== kind(b)) return kind(a) - kind(b);
  return a < b ? -1 : Number(a > b);
}

function alike(a: Plain, b: Plain, { tolerance }: Likeness): boolean {
  if (typeof a !== 'number' || typeof b !== 'number') return a === b;
  if (tolerance === undefined && Number.isSafeInteger(a) && Number.isSafeInteger(b)) return a === b;
  return Math.abs(a - b) <= Math.max(NOISE, (tolerance ?? TOLERANCE) * Math.abs(b));
}

import { EXACT, type Row } from '../read/grid.js';
import { DATE_READINGS, OTHER_READINGS } from '../types/date-readings.js';
import { NUMBER_READINGS } from '../types/number-readings.js';
import { FAILED, MISSING, wholly, type Reading } from '../types/reading.js';

export type Kind = 'empty' | 'missing' | 'number' | 'date' | 'text';

/** A row, and what each of its cells looks like. */
export interface Line extends Row {
  readonly kinds: readonly Kind[];
  /** The columns in which it has something. */
  readonly filled: readonly number[];
}

const anyOf = (readings: readonly Reading[], ...more: string[]) =>
  wholly([...new Set(readings.map(({ pattern }) => pattern)), ...more].join('|'));

const NUMBER = anyOf(NUMBER_READINGS, String.raw`\d+`);
const DATE = anyOf([...DATE_READINGS, ...OTHER_READINGS.slice(1)]);
const NO_VALUE = wholly(`${MISSING}|${FAILED}|[=~]{3,}`);

function kindOf(cell: string | null | undefined): Kind {
  if (!cell) return 'empty';
  // The commonest forms are spared the long patterns.
  if (/^-?\d+(\.\d+)?$/.test(cell) && cell.length <= 60) return 'number';
  if (/^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?$/.test(cell)) return 'date';
  // As a name or a unit, x and (s) are in lower case.
  if (NO_VALUE.test(cell) && !/^(x|\([a-z]\))$/.test(cell) && cell !== 'X') return 'missing';
  if (cell.length > 60 || !/\d/.test(cell)) return 'text';
  return NUMBER.test(cell) ? 'number' : DATE.test(cell) ? 'date' : 'text';
}

/** No label is longer, and the patterns that look for one would take minutes over a document. */
const LONGEST_LABEL = 1000;
const clipped = (cell: string | null) =>
  cell && cell.length > LONGEST_LABEL
    ? `${cell.slice(0, LONGEST_LABEL).replace(/\p{Cs}/u, '')}…`
    : cell;

export function toLine<Source extends Row>(row: Source): Source & Line {
  const cells = row.cells.map(clipped);
  const kinds = cells.map(kindOf);
  const filled = kinds.flatMap((kind, at) => (kind === 'empty' ? [] : at));
  return { ...row, cells, kinds, filled };
}

export const isValue = (kind: Kind | undefined) => kind === 'number' || kind === 'date';
/** A year may carry a footnote's mark, as in `2022 (p)`. */
export const isYear = (cell: string | null | undefined) =>
  /^(1[89]|2[01])\d\d( ?([*†‡]+|\(\w{1,2}\)|\[\w{1,2}\])| [a-z])?$/i.test(cell ?? '');
export const isBlank = (line: Line | undefined) => !line || line.filled.length === 0;
export const textColumns = ({ filled, kinds }: Line) => filled.filter((at) => kinds[at] === 'text');

/** A cell as a person would read it. */
export const written = (cell: string | null | undefined) =>
  (cell?.endsWith(EXACT) ? cell.slice(0, -EXACT.length) : (cell ?? '')).replace(/\s+/g, ' ');

/** The same for two rows with the same cells. */
export const signature = ({ cells, filled }: Line) =>
  filled.map((at) => `${at}:${cells[at]?.toLowerCase()}`).join('\t');

import { quoteText } from '../../protocol/index.js';
import { choiceFor, listOf } from '../option-values.js';
import { selectRow, type Load } from '../scratch.js';
import { namesDate } from './column-names.js';
import { DATE_READINGS, numberedDays, OTHER_READINGS } from './date-readings.js';
import { QUARTERS, YEAR_FIRST } from './date-readings.js';
import { ANY_DIGITS, NUMBER_READINGS } from './number-readings.js';
import { FAILED, fits, matches, MISSING, wholly, type Reading } from './reading.js';

export interface TextColumn {
  readonly name: string;
  /** Its name in the staged rows. */
  readonly key: string;
}

/** The rows that are to be typed. */
export interface Staged {
  /** SQL for them. `row` is the number by which a message names one. */
  readonly rows: string;
  /** The same with one column only. Binding all of a wide table's for each would be quadratic. */
  readonly narrowed?: (key: string) => string;
  readonly delimiter?: string;
  readonly date1904?: boolean;
  /** SQL for a value that stays text. */
  asText(key: string): string;
}

export interface Profile extends TextColumn {
  /** The readings that fit the most values: the first under each convention. */
  readonly readings: readonly Reading[];
  readonly fitting: number;
  /** Cells that are not empty. */
  readonly filled: number;
  /** Its first values, leaving out those that mean "no value". */
  readonly sample: readonly string[];
  /** The type that the user gave it. */
  readonly declared?: string;
}

const SAMPLE_SIZE = 200;

export function isMissing({ file }: Load, key: string): string {
  const given = listOf(file.options.missing).map((marker) => ` OR ${key} = ${quoteText(marker)}`);
  return `(${matches(key, MISSING)}${given.join('')})`;
}

/** SQL that is true where the column has a value of that reading. */
export function holds(load: Load, reading: Reading, key: string): string {
  const unlessGiven = load.file.options.missing ? ` AND NOT ${isMissing(load, key)}` : '';
  return fits(reading, key) + unlessGiven;
}

export function countMatches({ pattern }: Reading, values: readonly string[]): number {
  const whole = wholly(pattern);
  return values.filter((value) => whole.test(value)).length;
}

/** Finds the readings that fit the most of a whole column. A sample only rules some out. */
export async function profileColumn(
  load: Load,
  staged: Staged,
  column: TextColumn,
): Promise<Profile> {
  const { name, key } = column;
  const declared = choiceFor(load.file.options.types, name);
  const [found] = await selectRow<string[] | null>(
    load,
    `SELECT list(${key}) FROM (SELECT ${key} FROM ${staged.rows}
     WHERE NOT ${isMissing(load, key)} AND NOT ${matches(key, FAILED)} LIMIT ${SAMPLE_SIZE})`,
  );
  const sample = found ?? [];
  const possible = candidates(load, staged, name, sample, declared)
    .map((reading) => ({ reading, share: countMatches(reading, sample) / sample.length }))
    .filter(({ share }) => share >= (declared ? 0 : 0.2));
  const count = async (readings: readonly Reading[]) => {
    const counts = readings.map((reading) => `count_if(${holds(load, reading, key)})`);
    const columns = [`count(${key})`, ...counts].map((sql, at) => `${sql}::INT AS n${at}`);
    const sql = `SELECT ${columns.join()} FROM ${staged.rows}`;
    const [filled = 0, ...each] = await selectRow<number>(load, sql);
    const fitting = Math.max(0, ...each);
    const best = readings.filter((_, at) => each[at] === fitting && (fitting > 0 || declared));
    return { ...column, sample, declared, filled, fitting, readings: firstOfEach(best) };
  };
  if (possible.length === 0)
    return { ...column, sample, declared, filled: 0, fitting: 0, readings: [] };
  // Most columns fit the reading that their first values suggest, which saves trying the others.
  const likely = possible.filter(({ share }) => share === 1).map(({ reading }) => reading);
  const hoped = likely.length > 0 ? await count(firstOfEach(likely)) : undefined;
  if (hoped && hoped.fitting === hoped.filled) return hoped;
  return count(possible.map(({ reading }) => reading));
}

function firstOfEach(readings: readonly Reading[]): Reading[] {
  const [first] = readings;
  if (!first?.convention) return first ? [first] : [];
  const rival = readings.find(
    ({ kind, convention }) => kind === first.kind && convention && convention !== first.convention,
  );
  return rival ? [first, rival] : [first];
}

function candidates(
  { file: { options } }: Load,
  staged: Staged,
  name: string,
  sample: readonly string[],
  declared: string | undefined,
): Reading[] {
  if (declared === 'text' || sample.length === 0) return [];
  const [order, mark] = [choiceFor(options.dates, name), choiceFor(options.decimal, name)];
  const allowed = (readings: readonly Reading[], choice: string | undefined) =>
    readings.filter(({ convention }) => !choice || !convention || convention === choice);
  const numbers = allowed(NUMBER_READINGS, mark);
  if (declared === 'number') return [...numbers, ANY_DIGITS];
  const dates = allowed([...DATE_READINGS, ...(order === 'ymd' ? YEAR_FIRST : [])], order);
  const numbered = numberedDays(declared === 'date1904' || !!staged.date1904, !!declared);
  if (declared) return [...dates, QUARTERS, ...numbered];
  const hasDates = sample.filter((value) => /^\d{4}-\d\d-\d\d/.test(value)).length;
  const isDated = namesDate(name) || hasDates > sample.length / 2;
  return [...dates, ...(isDated ? numbered : []), ...numbers, ...OTHER_READINGS];
}

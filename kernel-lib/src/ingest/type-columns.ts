import { quoteName } from '../protocol/index.js';
import type { Profile } from './profile-columns.js';
import { fits, isMissing, READINGS } from './readings.js';
import type { Convention, Reading } from './readings.js';
import { select, selectRow, shown, unreadable } from './scratch.js';
import type { Load } from './scratch.js';

/** The staged rows of a file. */
export interface Staged {
  /** SQL for the rows, with their `rowid`. */
  readonly rows: string;
  /** What the file's form implies where no column settles it. */
  readonly usual?: Convention;
}

const VERSION_NAME =
  /(?<![a-z])(version|ver|release|build|revision|firmware)s?(?![a-z])(?!.*[a-z])/i;
const LOOKS_TYPED =
  /^[^\p{L}]*\d[^\p{L}]*$|^\d{1,2}[- ]\p{L}{3,9}[- ]\d{2,4}$|^\p{L}{3,9} \d{1,2}, \d{4}$/u;
const DOUBLE_DIGITS = 17;

/** SQL that gives each column its type. Every value of the file has a say, not only the first. */
export async function typeColumns(
  load: Load,
  staged: Staged,
  profiles: readonly Profile[],
): Promise<string[]> {
  const proven = new Set(
    profiles.flatMap(({ readings }) => (readings.length === 1 ? readings[0]?.convention : [])),
  );
  const typed: string[] = [];
  for (const profile of profiles) {
    const reading = await chooseReading(load, staged, profile, proven);
    if (!reading) await explainText(load, staged, profile);
    const value = reading ? await typedValue(load, staged, profile, reading) : profile.raw;
    typed.push(`${value} AS ${quoteName(profile.name)}`);
  }
  return typed;
}

async function firstRow(load: Load, { rows }: Staged, { text }: Profile, condition: string) {
  const [found] = await select<{ row: number; value: string }>(
    load,
    `SELECT rowid::DOUBLE + 1 AS row, ${text} AS value FROM ${rows}
     WHERE NOT ${isMissing(text)} AND ${condition} LIMIT 1`,
  );
  return found && `${shown(found.value)} in row ${found.row}`;
}

async function chooseReading(
  load: Load,
  staged: Staged,
  profile: Profile,
  proven: ReadonlySet<Convention | undefined>,
): Promise<Reading | undefined> {
  const { name, text, readings } = profile;
  const [first, second] = readings;
  if (!first || !second) return first;
  const byNeighbours = readings.filter(({ convention }) => proven.has(convention));
  if (byNeighbours.length === 1) return byNeighbours[0];
  const differing = await firstRow(
    load,
    staged,
    profile,
    `${first.cast(text)} <> ${second.cast(text)}`,
  );
  if (!differing) return first;
  // 1.234 between commas is a fraction, but "1,234" may be either.
  if (first.convention === staged.usual && !differing.includes(',')) return first;
  throw unreadable(
    load,
    `the column ${shown(name)} reads both with the ${first.convention ?? ''} and with the ${second.convention ?? ''}, as ${differing} does`,
    first.kind === 'date'
      ? 'Save its dates as YYYY-MM-DD.'
      : 'Save it comma-separated, with a decimal point and no thousands separators.',
  );
}

async function typedValue(load: Load, { rows }: Staged, profile: Profile, reading: Reading) {
  const { name, raw, text } = profile;
  const value = `CASE WHEN NOT ${isMissing(text)} THEN ${reading.cast(text)} END`;
  if (!reading.cast('').endsWith('DOUBLE)')) return value;
  const keepText = (why: string) => {
    load.note(`the column ${shown(name)} is kept as text, because ${why}.`);
    return raw;
  };
  // A program writes 1.90 beside 1.10, or 1.9 beside 1.1. Only versions are 1.9 and 1.10.
  const couldBeVersions = profile.sample.every((one) => /^\d{1,2}(\.(\d|[1-9]\d))?$/.test(one));
  if (VERSION_NAME.test(name.replace(/([a-z])([A-Z])/g, '$1 $2')))
    return keepText('it holds versions');
  if (couldBeVersions) {
    const [versions] = await selectRow<boolean>(
      load,
      String.raw`SELECT bool_or(regexp_matches(v, '\.[1-9]0$')) AND bool_or(regexp_matches(v, '\.\d$'))
         AND bool_and(regexp_full_match(v, '\d{1,2}(\.(\d|[1-9]\d))?'))
       FROM (SELECT DISTINCT ${text} AS v FROM ${rows}) WHERE NOT ${isMissing('v')}`,
    );
    if (versions) return keepText('it may hold versions, where 1.10 is not 1.1');
  }
  const numeral = reading.cast(text).replace(/^TRY_CAST(.*) AS DOUBLE\)$/s, '$1)');
  const [whole, scale, inexact] = await selectRow<number | null>(
    load,
    `SELECT max(length(ltrim(split_part(v, '.', 1), '+-')))::INT, max(length(split_part(v, '.', 2)))::INT,
       count(*) FILTER (length(trim(replace(v, '.', ''), '+-0')) > ${DOUBLE_DIGITS} OR abs(v::DOUBLE) > 2 ** 53)::INT
     FROM (SELECT ${numeral} AS v FROM ${rows} WHERE length(${raw}) > 15) WHERE v NOT ILIKE '%e%' AND v <> ''`,
  );
  if (!inexact) return value;
  // Values too short to have been measured have at most 15 digits on either side.
  const places = Math.max(scale ?? 0, await longestFraction(load, rows, numeral));
  if (Math.max(whole ?? 0, 1) + places > 38)
    return keepText('no numeric type holds all its digits');
  const decimal = `CAST(${numeral} AS DECIMAL(38, ${places}))`;
  return `CASE WHEN NOT ${isMissing(text)} THEN ${decimal} END`;
}

async function longestFraction(load: Load, rows: string, numeral: string): Promise<number> {
  const sql = `SELECT max(length(split_part(${numeral}, '.', 2)))::INT FROM ${rows}`;
  return (await selectRow<number>(load, sql))[0] ?? 0;
}

/** Says why a column that looks like numbers or dates is text, as text sorts and compares otherwise. */
async function explainText(load: Load, staged: Staged, profile: Profile): Promise<void> {
  const { name, text, sample } = profile;
  const typedLooking = sample.filter((value) => LOOKS_TYPED.test(value));
  if (typedLooking.length <= sample.length / 2) return;
  const score = ({ pattern }: Reading) => {
    const whole = new RegExp(`^(?:${pattern.replaceAll('?i:', '?:')})$`, 'i');
    return sample.filter((value) => whole.test(value)).length;
  };
  const best = READINGS.reduce((a, b) => (score(b) > score(a) ? b : a));
  const misfit = await firstRow(load, staged, profile, `NOT ${fits(best, text)}`);
  if (misfit) load.note(`the column ${shown(name)} is kept as text, because of ${misfit}.`);
}

import { quoteName } from '../protocol/index.js';
import { fractionType } from './fraction-column.js';
import type { Profile } from './profile-columns.js';
import { countMatches, fits, isMissing, READINGS } from './readings.js';
import type { Convention, Reading } from './readings.js';
import { select, shown, unreadable } from './scratch.js';
import type { Load } from './scratch.js';

/** The staged rows of a file. */
export interface Staged {
  /** SQL for the rows, and for the number by which a message names one. */
  readonly rows: string;
  readonly position: string;
  /** What the file's form implies where no column settles it. */
  readonly usual?: Convention;
  /** SQL for a column that stays text. */
  asText(column: Profile): string;
}

interface Found {
  readonly row: number;
  readonly value: string;
}

const LOOKS_TYPED =
  /^[^\p{L}]*\d[^\p{L}]*$|^\d{1,2}[- ]\p{L}{3,9}[- ]\d{2,4}$|^\p{L}{3,9} \d{1,2}, \d{4}$/u;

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
    const value = reading && (await typedValue(load, staged, profile, reading));
    typed.push(`${value ?? staged.asText(profile)} AS ${quoteName(profile.name)}`);
  }
  return typed;
}

async function firstRow(
  load: Load,
  { rows, position }: Staged,
  { text }: Profile,
  condition: string,
) {
  const [found] = await select<Found>(
    load,
    `FROM (SELECT (${position})::DOUBLE AS row, ${text} AS value FROM ${rows})
     WHERE NOT ${isMissing('value')} AND ${condition} LIMIT 1`,
  );
  return found;
}

const place = ({ value, row }: Found) => `${shown(value)} in row ${row}`;

async function chooseReading(
  load: Load,
  staged: Staged,
  profile: Profile,
  proven: ReadonlySet<Convention | undefined>,
): Promise<Reading | undefined> {
  const { name, readings } = profile;
  const [first, second] = readings;
  if (!first || !second) return first;
  const byNeighbours = readings.filter(({ convention }) => proven.has(convention));
  if (byNeighbours.length === 1) return byNeighbours[0];
  const differing = await firstRow(
    load,
    staged,
    profile,
    `${first.cast('value')} <> ${second.cast('value')}`,
  );
  if (!differing) return first;
  // 1.234 between commas is a fraction, but "1,234" may be either.
  if (first.convention === staged.usual && !differing.value.includes(',')) return first;
  throw unreadable(
    load,
    `the column ${shown(name)} reads both with the ${first.convention ?? ''} and with the ${second.convention ?? ''}, as ${place(differing)} does`,
    first.kind === 'date'
      ? 'Save its dates as YYYY-MM-DD.'
      : 'Save it comma-separated, with a decimal point and no thousands separators.',
  );
}

async function typedValue(load: Load, { rows }: Staged, profile: Profile, reading: Reading) {
  const { text } = profile;
  const unlessMissing = (value: string) => `CASE WHEN NOT ${isMissing(text)} THEN ${value} END`;
  const numeral = reading.numeral?.(text);
  if (numeral === undefined) return unlessMissing(reading.cast(text));
  const type = await fractionType(load, rows, profile, numeral);
  return type && unlessMissing(`CAST(${numeral} AS ${type})`);
}

/** Says why a column that looks like numbers or dates is text, as text sorts and compares otherwise. */
async function explainText(load: Load, staged: Staged, profile: Profile): Promise<void> {
  const { name, sample } = profile;
  const typedLooking = sample.filter((value) => LOOKS_TYPED.test(value));
  if (typedLooking.length <= sample.length / 2) return;
  const scores = READINGS.map((reading) => countMatches(reading, sample));
  const misfits: (Found | undefined)[] = [];
  for (const reading of READINGS.filter((_, at) => scores[at] === Math.max(...scores))) {
    misfits.push(await firstRow(load, staged, profile, `NOT ${fits(reading, 'value')}`));
  }
  // The value to blame is the one that stopped the reading which got furthest.
  const misfit = misfits.reduce((a, b) => a && b && (b.row > a.row ? b : a));
  const why = misfit ? `because of ${place(misfit)}` : 'because its values are in quotes';
  load.note(`the column ${shown(name)} is kept as text, ${why}.`);
}

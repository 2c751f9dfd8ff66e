import type { Load } from '../scratch.js';
import { findValues, place } from './choose-reading.js';
import { namesId } from './column-names.js';
import { DATE_READINGS } from './date-readings.js';
import { ID_NUMBER } from './number-readings.js';
import { holds, isMissing, type Profile, type Staged } from './profile-column.js';
import { FAILED, fits, matches } from './reading.js';

const CAST_SHARE = 0.9;
const CODE = String.raw`[a-z]{1,4}[-_]?\d{3,}\w*|\d{3,}-?[a-z]{1,2}\d*|\d+\.\d{1,2}\.\d+`;

/**
 * Why a column that mostly fits a type must not be cast, if so. `odd` values do not fit it.
 * The reason is final when no further value could change it.
 */
export async function reasonToStayText(
  load: Load,
  staged: Staged,
  { name, key, readings: [reading], fitting, sample }: Profile,
  odd: number,
): Promise<{ why: string; isFinal: boolean } | undefined> {
  if (!reading) return undefined;
  const first = async (where: string) => (await findValues(load, staged, key, where))[0];
  if (reading.kind === 'date' && reading.convention && isHalfConverted(sample)) {
    const why = 'a spreadsheet seems to have swapped day and month in some of its dates';
    return { why, isFinal: true };
  }
  if (odd === 0) return undefined;
  const isOdd = `NOT (${holds(load, reading, key)}) AND NOT ${isMissing(load, key)} AND NOT ${matches(key, FAILED)}`;
  if (reading.kind === 'number') {
    const isId = namesId(name) ? 'true' : matches(key, `${ID_NUMBER}|${CODE}`);
    const id = await first(`${isId} AND ${isOdd}`);
    if (id) return { why: `it holds ids, such as ${place(id)}`, isFinal: true };
  }
  // Dates of two orders, or with and without a zone, are all dates: none may be left out.
  const otherDate = DATE_READINGS.map((other) => fits(other, key)).join(' OR ');
  const rival =
    reading.kind === 'date' && (await first(`CASE WHEN ${isOdd} THEN ${otherDate} END`));
  if (rival) return { why: `its dates follow two rules, as ${place(rival)} shows`, isFinal: true };
  if (reading.kind !== 'other' && fitting >= CAST_SHARE * (fitting + odd)) return undefined;
  const example = await first(isOdd);
  const why = `${odd} of its ${fitting + odd} values do not fit${example ? `, such as ${place(example)}` : ''}`;
  return { why, isFinal: false };
}

/** A spreadsheet of another country turns 03/04 into a wrong date, and leaves 25/04 as text. */
function isHalfConverted(sample: readonly string[]): boolean {
  const converted = sample.flatMap((value) => /^\d{4}-\d\d-(\d\d)/.exec(value)?.[1] ?? []);
  const left = sample.flatMap((value) => /^\d\d?\D\d\d?(?=\D)/.exec(value)?.[0] ?? []);
  return (
    converted.length > 1 &&
    converted.every((day) => Number(day) <= 12) &&
    left.every((start) => start.split(/\D/).some((part) => Number(part) > 12))
  );
}

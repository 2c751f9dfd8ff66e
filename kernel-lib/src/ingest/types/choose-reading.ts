import { offer } from '../options.js';
import { unreadable } from '../refusals.js';
import { shown } from '../report.js';
import { select, selectRow, type Load } from '../scratch.js';
import type { Profile, Staged } from './profile-column.js';
import { CONVENTIONS, fits, matches, type Convention, type Reading } from './reading.js';

interface Found {
  readonly row: number;
  readonly value: string;
}

export const place = ({ value, row }: Found) => `${shown(value)} in row ${row}`;

export function findValues(load: Load, { rows }: Staged, key: string, where: string, limit = 1) {
  const sql = `SELECT row, ${key} AS value FROM ${rows} WHERE ${key} IS NOT NULL AND ${where}`;
  return select<Found>(load, `${sql} LIMIT ${limit}`);
}

/** The first value that the two readings read differently. */
export async function differ(
  load: Load,
  staged: Staged,
  key: string,
  first: Reading,
  second: Reading,
) {
  const differs = `CASE WHEN ${fits(first, key)} THEN ${first.cast(key)} <> ${second.cast(key)} END`;
  return (await findValues(load, staged, key, differs))[0];
}

/** Settles a column that fits two conventions, by evidence. With none, it refuses. */
export async function chooseReading(
  load: Load,
  staged: Staged,
  profile: Profile,
  proven: ReadonlySet<Convention | undefined>,
): Promise<Reading | undefined> {
  const { name, key, readings } = profile;
  const [first, second] = readings;
  if (!first?.convention || !second?.convention) return first;
  const differing = await differ(load, staged, key, first, second);
  if (!differing) return first;
  const byNeighbours = readings.filter(({ convention }) => proven.has(convention));
  const implied =
    byNeighbours.length === 1
      ? byNeighbours[0]?.convention
      : byNeighbours.length === 0 && (await impliedByForm(load, staged, profile, differing.value));
  const chosen = readings.find(({ convention }) => convention === implied);
  if (chosen) return chosen;
  const option = first.kind === 'date' ? 'dates' : 'decimal';
  throw unreadable(
    load,
    `the column ${shown(name)} can be read with ${CONVENTIONS[first.convention]} or with ${CONVENTIONS[second.convention]}, as ${place(differing)} shows`,
    `Say which, with --${option} ${first.convention} or ${offer(option, second.convention)}.`,
  );
}

async function impliedByForm(
  load: Load,
  { rows, delimiter, date1904 }: Staged,
  { key, readings }: Profile,
  value: string,
): Promise<Convention | undefined> {
  // No country writes the month first with points.
  if (readings[0]?.kind === 'date') return /^\d+\. ?\d+\./.test(value) ? 'dmy' : undefined;
  // Where commas separate values they do not also mark fractions, and dollars and pounds never do.
  if (delimiter === ',' || /^\W*[$£¥₹]/.test(value)) return 'point';
  const hasComma = value.includes(',');
  // JSON has neither a delimiter nor a date system, and is written for programs.
  if (!hasComma && delimiter === undefined && date1904 === undefined) return 'point';
  // Beside 776, a mark that is always followed by three digits is there for thousands.
  const [hundreds, thousands] = await selectRow<boolean>(
    load,
    `SELECT bool_or(${matches(key, String.raw`\D*\d{3}\D*`)}) AS hundreds,
       bool_or(${matches(key, String.raw`\D*\d{4,}\D*`)}) AS thousands FROM ${rows}`,
  );
  if (!hundreds || thousands) return undefined;
  return hasComma ? 'point' : 'comma';
}

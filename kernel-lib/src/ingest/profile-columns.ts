import { countMatches, fits, isMissing, READINGS } from './readings.js';
import type { Reading } from './readings.js';
import { selectRow } from './scratch.js';
import type { Load } from './scratch.js';

export interface TextColumn {
  readonly name: string;
  /** SQL for its value as written. */
  readonly raw: string;
  /** SQL for its value without padding. */
  readonly text: string;
}

export interface Profile extends TextColumn {
  /** The first reading under each convention that fits every value. */
  readonly readings: readonly Reading[];
  /** Its first values, leaving out the missing ones. */
  readonly sample: readonly string[];
}

export function textColumn(name: string, raw: string): TextColumn {
  // trim() is slow, and few values need it.
  const padded = `${raw} LIKE ' %' OR ${raw} LIKE '% '`;
  return { name, raw, text: `(CASE WHEN ${padded} THEN trim(${raw}) ELSE ${raw} END)` };
}

const SAMPLE_SIZE = 200;

/** Finds the readings that fit a whole column. A sample only rules some out, to save passes. */
export async function profileColumn(
  load: Load,
  rows: string,
  column: TextColumn,
  candidates: readonly Reading[] = READINGS,
): Promise<Profile> {
  const values = `SELECT v FROM (SELECT ${column.text} AS v FROM ${rows}) WHERE NOT ${isMissing('v')}`;
  const [found] = await selectRow<string[] | null>(
    load,
    `SELECT list(v) FROM (${values} LIMIT ${SAMPLE_SIZE})`,
  );
  const sample = found ?? [];
  const readings: Reading[] = [];
  for (const reading of sample.length > 0 ? candidates : []) {
    const settled = readings.some(
      ({ convention }) => !convention || convention === reading.convention,
    );
    if (settled || countMatches(reading, sample) < sample.length) continue;
    const misfit = await selectRow(load, `${values} AND NOT ${fits(reading, 'v')} LIMIT 1`);
    if (misfit.length === 0) readings.push(reading);
  }
  return { ...column, readings, sample };
}

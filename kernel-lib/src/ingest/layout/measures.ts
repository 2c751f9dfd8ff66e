import { keyOf } from '../read/grid.js';
import { NUMBER_READINGS } from '../types/number-readings.js';
import { countMatches } from '../types/profile-column.js';
import { fits, type Reading } from '../types/reading.js';
import type { Line } from './cells.js';
import { isWhole, END_ROWS, type Region } from './region.js';

const MOST_MEASURES = 8;
const PLAIN = /^-?\d+(\.(\d\d?|\d{4,}|\d+e\+0))?$/;

/** The columns by which totals are checked: the last that hold amounts. */
export function measuredColumns({ shape, sample }: Region): number[] {
  const numbers = shape.typed.filter((at) => shape.kinds[at] === 'number');
  const amounts = numbers.filter((at) => !countsRows(sample, at));
  return (amounts.length > 0 ? amounts : numbers).slice(-MOST_MEASURES);
}

/** SQL for their numbers in the staged rows, under either decimal mark. */
export function measures(region: Region): string[] {
  const { sample } = region;
  return measuredColumns(region).flatMap((at) => {
    const all = sample.flatMap(({ cells, kinds }) => (kinds[at] === 'number' && cells[at]) || []);
    const key = keyOf(at);
    const plain = `TRY_CAST(${key} AS DOUBLE)`;
    const ifPlain = `WHEN isfinite(${plain}) THEN ${plain}`;
    // The patterns of other numbers take longer to compile than a small table takes to read.
    if (isWhole(sample, region) && all.every((text) => PLAIN.test(text)))
      return `CASE ${ifPlain} END`;
    const texts = all.slice(0, 200);
    const readings = NUMBER_READINGS.filter((reading) => 'numeral' in reading && reading.decorated);
    const counts = readings.map((reading) => countMatches(reading, texts));
    const cast = (reading: Reading) => `WHEN ${fits(reading, key)} THEN ${reading.cast(key)}`;
    const best = readings.filter((_, index) => counts[index] === Math.max(...counts)).map(cast);
    if (!texts.every((text) => PLAIN.test(text))) return best.map((when) => `CASE ${when} END`);
    return `CASE ${ifPlain} ${best[0] ?? ''} END`;
  });
}

/** An id or a month is no amount, though 3 follows 1 and 2. */
function countsRows(sample: readonly Line[], column: number): boolean {
  const numbers = sample
    .slice(0, END_ROWS)
    .flatMap(({ cells }) => cells[column] ?? [])
    .map(Number);
  const steps = numbers.filter((number, at) => number - 1 === numbers[at - 1]).length;
  return steps > 2 && steps >= 0.7 * (numbers.length - 1);
}

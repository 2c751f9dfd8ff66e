import type { BodyLine } from './body.js';
import { agreement } from './running-sums.js';
import type { Verdicts } from './verdicts.js';

const add = (sums: readonly number[], { values }: BodyLine) =>
  values.map((value, at) => (value ?? 0) + (sums[at] ?? 0));

const MOST_LEVELS = 4;

/**
 * A pivot table writes each group's sum on the group's own row, with no word of a total. Its grand
 * total gives that away: the rows add up to a multiple of it, once for each level.
 */
export function findGroupRows(figures: readonly BodyLine[], verdicts: Verdicts): void {
  const grand = figures.at(-1);
  if (!grand || verdicts.dropped.get(grand) !== 'unchecked total') return;
  const rows = figures.filter((line) => !verdicts.dropped.has(line));
  const sums = rows.reduce<number[]>(add, []);
  for (let levels = 2; levels <= MOST_LEVELS; levels += 1) {
    if (agreement(grand, { sums: sums.map((sum) => sum / levels), rows: rows.length }) < 0.5)
      continue;
    const groups: BodyLine[] = [];
    const end = readLevel(rows, 0, levels, grand, groups);
    if (end === rows.length) {
      for (const line of groups) verdicts.drop(line, 'total');
      verdicts.dropped.set(grand, 'total');
    } else if (rows[0]) verdicts.doubt(rows[0], 'total');
  }
}

/** Reads the rows under `parent` until they add up to it, and returns where they end. */
function readLevel(
  rows: readonly BodyLine[],
  start: number,
  levels: number,
  parent: BodyLine,
  groups: BodyLine[],
): number | undefined {
  let sums: number[] = [];
  for (let at: number | undefined = start, count = 1; at !== undefined; count += 1) {
    const line: BodyLine | undefined = rows[at];
    if (!line) return undefined;
    sums = add(sums, line);
    if (levels > 1) groups.push(line);
    at = levels > 1 ? readLevel(rows, at + 1, levels - 1, line, groups) : at + 1;
    if (agreement(parent, { sums, rows: count }) >= 0.75) return at;
  }
  return undefined;
}

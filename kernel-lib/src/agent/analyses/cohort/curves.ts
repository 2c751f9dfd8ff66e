import { sum } from '../../../analysis/index.js';
import { groupBy, numberOf } from '../../../protocol/index.js';
import { percent, type Grain, type SourceKey } from '../../../semantic/index.js';
import { labelOf, sharesText } from '../statistics/words.js';
import type { Row } from '../statistics/rows.js';

interface Curve {
  readonly name: string;
  readonly size: number;
  /** For each age, the share that came back, of all who have reached it. */
  readonly shares: readonly (number | null)[];
}

export function curveOf(name: string, rows: readonly Row[], cells: readonly string[]): Curve {
  const sizeOf = (some: readonly Row[]) => sum(some.map((row) => Number(row.size)));
  const shares = cells.map((cell) => {
    const reached = rows.filter((row) => numberOf(row[cell]) !== null);
    const back = reached.map((row) => Math.round(Number(row[cell]) * Number(row.size)));
    return reached.length > 0 ? sum(back) / sizeOf(reached) : null;
  });
  return { name, size: sizeOf(rows), shares };
}

/** A curve for each group, the largest first. */
export function groupCurves(
  rows: readonly Row[],
  groups: readonly SourceKey[],
  cells: readonly string[],
): Curve[] {
  return [...groupBy(groups.length > 0 ? rows : [], (row) => labelOf(row, groups))]
    .map(([name, some]) => curveOf(name, some, cells))
    .sort((a, b) => b.size - a.size);
}

export function curveText({ shares }: Curve, parts: readonly Curve[], grain: Grain): string {
  const known = shares.filter((share) => share !== null);
  const [next] = known;
  if (next === undefined)
    return `No ${grain} after their first is over yet, so it is too early to tell who comes back.`;
  const later =
    known.length > 1 ? `, and ${percent(known.at(-1) ?? 0)} in ${grain} ${known.length}` : '';
  const apart = sharesText(
    `the next ${grain}'s share`,
    parts.map(({ name, shares: [share = null] }) => [name, share]),
  );
  return `Of those who have had the time, ${percent(next)} were active again in the next ${grain}${later}.${apart} A cell is empty until its ${grain} is over.`;
}

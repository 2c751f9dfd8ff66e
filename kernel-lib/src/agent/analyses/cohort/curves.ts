import { percent, type Grain, type SourceKey } from '../../../semantic/index.js';
import { labelOf, numberOf, type Row } from '../statistics/results.js';

export interface Curve {
  readonly name: string;
  readonly size: number;
  /** For each age, the share that came back, of all who have reached it. */
  readonly shares: readonly (number | null)[];
}

export function curveOf(name: string, rows: readonly Row[], cells: readonly string[]): Curve {
  const sizeOf = (some: readonly Row[]) => some.reduce((sum, row) => sum + Number(row.size), 0);
  const shares = cells.map((cell) => {
    const reached = rows.filter((row) => numberOf(row[cell]) !== null);
    const back = reached.map((row) => Math.round(Number(row[cell]) * Number(row.size)));
    return reached.length > 0 ? back.reduce((a, b) => a + b) / sizeOf(reached) : null;
  });
  return { name, size: sizeOf(rows), shares };
}

/** A curve for each group, the largest first. */
export function groupCurves(
  rows: readonly Row[],
  groups: readonly SourceKey[],
  cells: readonly string[],
): Curve[] {
  const byName = new Map<string, Row[]>();
  for (const row of groups.length > 0 ? rows : []) {
    const name = labelOf(row, groups);
    byName.set(name, [...(byName.get(name) ?? []), row]);
  }
  return [...byName]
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
  const ranked = parts
    .flatMap(({ name, shares: [share = null] }) => (share === null ? [] : [{ name, share }]))
    .sort((a, b) => a.share - b.share)
    .map(({ name, share }) => `${percent(share)} (${name})`);
  const apart =
    ranked.length > 1
      ? ` By group, the next ${grain}'s share runs from ${ranked[0] ?? ''} to ${ranked.at(-1) ?? ''}.`
      : '';
  return `Of those who have had the time, ${percent(next)} were active again in the next ${grain}${later}.${apart} A cell is empty until its ${grain} is over.`;
}

import { extent } from '../../protocol/index.js';

/** Joins runs until only the widest gaps are left. Each gap costs points that cannot be thinned. */
export function bridge(runs: number[][], place: (row: number) => number, most: number): number[][] {
  const gaps = runs.slice(1).map((run, at) => ({
    before: run,
    width: place(run[0] ?? 0) - place(runs[at]?.at(-1) ?? 0),
  }));
  const widths = gaps.map(({ width }) => width).sort((a, b) => b - a);
  const bridged = widths[Math.floor(most)] ?? -Infinity;
  const joined = [runs.slice(0, 1)];
  for (const { before, width } of gaps) {
    if (width > bridged) joined.push([]);
    joined.at(-1)?.push(before);
  }
  return joined.map((parts) => parts.flat()).filter((rows) => rows.length > 0);
}

export function peaks(
  rows: readonly number[],
  stride: number,
  value: (row: number) => number | null,
) {
  if (stride <= 1) return rows;
  const kept = new Set(rows.slice(0, 1));
  for (let at = 0; at < rows.length; at += stride * 2) {
    for (const row of extremes(rows.slice(at, at + stride * 2), value)) kept.add(row);
  }
  return [...kept.add(rows.at(-1) ?? 0)];
}

export function sample(
  rows: readonly number[],
  stride: number,
  axes: ((row: number) => number | null)[],
) {
  if (stride <= 1) return rows;
  const outermost = new Set(axes.flatMap((axis) => extremes(rows, axis)));
  // Steps of the golden ratio spread evenly, and cannot fall in with a cycle in the rows.
  return rows.filter((row, at) => ((at * 0.6180339887) % 1) * stride < 1 || outermost.has(row));
}

/** The rows with the lowest and highest value, in their own order. */
function extremes(rows: readonly number[], value: (row: number) => number | null): number[] {
  const values = rows.map(value);
  const places = extent(values).map((bound) => values.indexOf(bound));
  return rows.filter((_, at) => places.includes(at));
}

import { extent, formatCount, shorten, toInstant, type Chart } from '../../protocol/index.js';
import { labelsOf, toNumber, type Field } from './fields.js';
import { groupRows } from './groups.js';
import { buildPanels } from './panels.js';
import { MOST_POINTS, type Plan } from './plan.js';
import { bridge, peaks, sample } from './thinning.js';

const MOST_GAPS = 200;
const BRIDGED = 'The line passes over its shortest gaps.';

/** A line or scatter, along an axis of numbers or dates. */
export function pointChart(plan: Plan): Chart {
  const { x, y, label } = plan;
  const notes: string[] = [];
  const dated = x.role === 'time';
  const places = x.cells.map((cell) =>
    toNumber(dated && typeof cell === 'string' ? toInstant(cell) : cell),
  );
  const place = (row: number) => places[row] ?? 0;
  const placed = [...places.keys()].filter(
    (row) =>
      places[row] !== null &&
      (plan.kind === 'line' || y.some(({ cells }) => toNumber(cells[row]) !== null)),
  );
  if (placed.length < places.length) {
    const missing = formatCount(places.length - placed.length);
    notes.push(
      `The chart leaves out ${missing} of ${formatCount(places.length)} rows, which lack a value.`,
    );
  }
  if (plan.kind === 'line') placed.sort((a, b) => place(a) - place(b));
  const groups = groupRows(plan, placed, notes);

  const repeats = ({ rows }: { rows: readonly number[] }) =>
    new Set(rows.map((row) => (dated ? x.cells[row] : places[row]))).size < rows.length;
  const line = plan.kind === 'line' && !groups.some(repeats);
  if (plan.kind === 'line' && !line) {
    notes.push(`Rows with the same ${x.column.name} are drawn as separate points, not added up.`);
  }
  const points = groups.reduce((sum, { rows }) => sum + rows.length, 0) * y.length;
  const stride = Math.ceil(points / MOST_POINTS);
  if (stride > 1) {
    notes.push(
      line
        ? `The chart shows the highest and lowest of every ${stride * 2} points.`
        : `The chart shows 1 in ${stride} of ${formatCount(points)} points, and the extremes.`,
    );
  }

  const step = line ? regularStep(placed.map(place), x) : Infinity;
  const labels = label && labelsOf(label);
  const position = (row: number) => (dated ? (x.cells[row] as string) : place(row));
  const panels = buildPanels(plan, groups, ({ cells }, rows) => {
    const value = (row: number) => toNumber(cells[row]);
    if (!line) {
      const kept = sample(rows, stride, [place, value]);
      const named = labels && { labels: kept.map((row) => shorten(labels[row] ?? '', 80)) };
      return { x: kept.map(position), y: kept.map(value), rows: kept, ...named };
    }
    const runs = stretches(rows, place, value, step);
    const drawn = stride > 1 ? bridge(runs, place, MOST_GAPS / (groups.length * y.length)) : runs;
    if (drawn.length < runs.length && !notes.includes(BRIDGED)) notes.push(BRIDGED);
    const marks = drawn.flatMap((stretch, at) => {
      const kept = peaks(stretch, stride, value).map((row) => [row, value(row)] as const);
      return at === 0 ? kept : [[stretch[0] ?? 0, null] as const, ...kept];
    });
    const kept = marks.map(([row]) => row);
    return { x: kept.map(position), y: marks.map(([, y]) => y), rows: kept };
  });
  const type = dated ? (x.column.type === 'timestamp' ? 'timestamp' : 'date') : 'number';
  return { kind: line ? 'line' : 'scatter', x: { ...x.column, type }, panels, notes };
}

/** The interval at which the series is kept, or Infinity if its times are irregular. */
function regularStep(places: readonly number[], { role }: Field): number {
  const steps = places.map((place, at) => place - (places[at - 1] ?? place)).filter(Boolean);
  const [least] = extent(steps);
  const even = steps.filter((step) => step <= least * 1.15).length;
  if (even * 2 >= steps.length) return least;
  return role === 'period' && least === 1 ? 1 : Infinity;
}

/** Runs of rows with no missing step or value, so that no line is drawn across a gap. */
function stretches(
  rows: readonly number[],
  place: (row: number) => number,
  value: (row: number) => number | null,
  step: number,
): number[][] {
  const runs: number[][] = [];
  let last: number | undefined;
  for (const row of rows) {
    if (value(row) === null) {
      last = undefined;
      continue;
    }
    if (last === undefined || place(row) - last > step * 1.5) runs.push([]);
    runs.at(-1)?.push(row);
    last = place(row);
  }
  return runs;
}

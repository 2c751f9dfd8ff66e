import { extent, formatCount, shorten, type Panel, type Series } from '../../protocol/index.js';
import { labelsOf, toNumber, type Field } from './fields.js';
import { MOST_SERIES, type Plan } from './plan.js';

/** The rows of one series, with no name when the plan has no colour column. */
export interface Group {
  readonly name?: string;
  readonly rows: readonly number[];
}

const LARGEST_RATIO = 8;

/** Splits rows by the colour column, and keeps the series with the largest values. */
export function groupRows({ color, y }: Plan, rows: readonly number[], notes: string[]): Group[] {
  if (!color) return [{ rows }];
  const labels = labelsOf(color);
  const groups = new Map<string, { name: string; rows: number[]; size: number }>();
  for (const row of rows) {
    const name = labels[row] ?? '';
    const group = groups.get(name) ?? { name, rows: [], size: 0 };
    group.rows.push(row);
    group.size += Math.abs(toNumber(y[0]?.cells[row]) ?? 0);
    groups.set(name, group);
  }
  if (groups.size > MOST_SERIES) {
    const total = formatCount(groups.size);
    notes.push(
      `The chart shows the ${MOST_SERIES} largest of ${total} values of ${color.column.name}.`,
    );
  }
  const kept = [...groups.values()].sort((a, b) => b.size - a.size).slice(0, MOST_SERIES);
  kept.sort((a, b) => (a.name < b.name ? -1 : 1));
  const names = distinguish(kept.map(({ name }) => name));
  return kept.map(({ rows }, at) => ({ name: names[at], rows }));
}

/** Bounds each label's length, and numbers the repeats so that nothing downstream merges them. */
export function distinguish(labels: readonly string[]): string[] {
  const taken = new Set<string>();
  return labels.map((label) => {
    const short = shorten(label, 200);
    let name = short;
    for (let repeat = 2; taken.has(name); repeat++) name = `${short} (${repeat})`;
    taken.add(name);
    return name;
  });
}

/** Gives measures a panel each, unless they have the same unit and a like size. */
export function buildPanels(
  { y, color }: Plan,
  groups: readonly Group[],
  points: (measure: Field, rows: readonly number[]) => Omit<Series, 'name'>,
): Panel[] {
  const sets: Field[][] = [];
  for (const measure of y) {
    const set = color ? undefined : sets.find((set) => set.every((other) => alike(other, measure)));
    if (set) set.push(measure);
    else sets.push([measure]);
  }
  return sets.flatMap((set) => {
    const names = distinguish(set.map(({ column }) => column.name));
    const series = set.flatMap((measure, at) =>
      groups.map(({ name, rows }) => ({ name: name ?? names[at] ?? '', ...points(measure, rows) })),
    );
    const nativeType = set.length > 1 ? { nativeType: 'double' } : {};
    return set[0]
      ? [{ y: { ...set[0].column, ...nativeType, name: names.join(', ') }, series }]
      : [];
  });
}

function alike(a: Field, b: Field): boolean {
  if (a.column.format !== b.column.format || a.column.currency !== b.column.currency) return false;
  const [first, second] = [sizeOf(a), sizeOf(b)];
  return first <= second * LARGEST_RATIO && second <= first * LARGEST_RATIO;
}

function sizeOf({ cells }: Field): number {
  return Math.max(...extent(cells.map(toNumber)).map(Math.abs));
}

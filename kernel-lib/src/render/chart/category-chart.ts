import { formatCount, type Chart } from '../../protocol/index.js';
import { isSorted, labelsOf, toNumber } from './fields.js';
import { distinguish, groupRows } from './groups.js';
import { naturalOrder } from './natural-order.js';
import { buildPanels } from './panels.js';
import { MOST_BARS, type Plan } from './plan.js';

interface Category {
  readonly label: string;
  readonly rows: number[];
  size: number;
}

const MOST_STEPS = 120;
const MOST_GROUPED_BARS = 60;

/** Bars, slices, or a line through named steps. Each row gets a mark of its own. */
export function categoryChart(plan: Plan, ordered: boolean): Chart {
  const { kind, x, y, color } = plan;
  const notes: string[] = [];
  const groups = groupRows(plan, [...x.cells.keys()], notes);
  const all = categorize(
    plan,
    groups.flatMap(({ rows }) => rows).sort((a, b) => a - b),
    notes,
  );
  const byValue = y.some(isSorted) && (ordered || all.length > 3);
  const places = byValue && ordered && x.role !== 'measure' ? undefined : placesOf(plan, all);
  const upright = kind !== 'pie' && (places !== undefined || kind !== 'bar');

  let shown = all;
  if (places && !(ordered && x.role === 'label')) {
    const placed = all.map((category, at) => ({ category, place: places[at] ?? 0 }));
    shown = placed.sort((a, b) => a.place - b.place).map(({ category }) => category);
  } else if (!ordered && !byValue && !upright) shown = largestFirst(all);

  const fitting = Math.max(8, Math.floor(MOST_GROUPED_BARS / groups.length));
  const most = upright ? MOST_STEPS : Math.min(MOST_BARS, fitting);
  if (shown.length > most) {
    const first = upright || byValue;
    const kept = new Set((first ? shown : largestFirst(shown)).slice(0, most));
    const of = `${formatCount(all.length)} ${color ? `values of ${x.column.name}` : 'rows'}`;
    notes.push(`The chart shows the ${first ? `first ${most}` : `${most} largest`} of ${of}.`);
    shown = shown.filter((category) => kept.has(category));
  }

  const positions = new Map(shown.flatMap(({ rows }, at) => rows.map((row) => [row, at] as const)));
  const panels = buildPanels(plan, groups, ({ cells }, rows) => {
    const placed = new Map(rows.map((row) => [positions.get(row), row]));
    const drawn = shown.map((_, at) => placed.get(at));
    return { x: [...shown.keys()], y: drawn.map((row) => toNumber(cells[row ?? -1])), rows: drawn };
  });
  const categories = distinguish(shown.map(({ label }) => label));
  return { kind, x: x.column, categories, horizontal: kind === 'bar' && !upright, panels, notes };
}

/** Rows share a category only when they are in different series. */
function categorize({ x, y, color }: Plan, rows: readonly number[], notes: string[]): Category[] {
  const labels = labelsOf(x);
  const series = color && labelsOf(color);
  const repeats = new Map<string, number>();
  const categories = new Map<string, Category>();
  for (const row of rows) {
    const label = labels[row] ?? '';
    const pair = series ? JSON.stringify([label, series[row]]) : label;
    const repeat = repeats.get(pair) ?? 0;
    repeats.set(pair, repeat + 1);
    const category = categories.get(`${repeat} ${label}`) ?? { label, rows: [], size: 0 };
    category.rows.push(row);
    category.size += toNumber(y[0]?.cells[row]) ?? (color ? 0 : -Number.MAX_VALUE);
    categories.set(`${repeat} ${label}`, category);
  }
  if (repeats.size < rows.length) {
    notes.push(`Rows with the same ${x.column.name} are drawn apart, not added up.`);
  }
  return [...categories.values()];
}

function placesOf({ x }: Plan, categories: readonly Category[]): number[] | undefined {
  if (x.role === 'label') return naturalOrder(categories.map(({ label }) => label));
  if (x.role === 'id' || x.role === 'other') return undefined;
  return categories.map(({ rows: [row = 0] }) => {
    const cell = x.cells[row];
    return toNumber(x.role === 'time' ? Date.parse(cell as string) : cell) ?? Number.MAX_VALUE;
  });
}

function largestFirst(categories: readonly Category[]): Category[] {
  return categories.toSorted((a, b) => b.size - a.size);
}

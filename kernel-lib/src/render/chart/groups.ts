import { columnLabel, formatCount, shorten, type Cell } from '../../protocol/index.js';
import { labelsOf, toNumber, type Field } from './fields.js';
import { MOST_SERIES, type Plan } from './plan.js';
import { tidy } from './ticks.js';

/** The rows of one series, with no name when the plan has no colour column. */
export interface Group {
  readonly name?: string;
  readonly rows: readonly number[];
  /** For "Other": the values that have a series of their own, and all that each row stands for. */
  readonly except?: readonly Cell[];
  readonly folded?: readonly (readonly number[])[];
}

/** Splits rows by the colour column, and keeps the series with the largest values. */
export function groupRows(plan: Plan, rows: readonly number[], notes: string[]): Group[] {
  const { color, y } = plan;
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
  const ranked = [...groups.values()].sort((a, b) => b.size - a.size);
  const folds = plan.folds === true && ranked.length > MOST_SERIES;
  const kept = ranked.slice(0, folds ? MOST_SERIES - 1 : MOST_SERIES);
  const rest = ranked.slice(kept.length);
  if (rest.length > 0) {
    const of = `${formatCount(ranked.length)} values of ${columnLabel(color.column)}`;
    const ending = folds ? ', and adds up the rest as Other' : '';
    notes.push(`The chart shows the ${kept.length} largest of ${of}${ending}.`);
  }
  // Periods go by their dates, which their names do not sort in.
  const sortKey = ({ name, rows: [row = 0] }: (typeof kept)[number]) =>
    color.column.grain ? JSON.stringify(color.cells[row]) : name;
  kept.sort((a, b) => sortKey(a).localeCompare(sortKey(b), 'en', { numeric: true }));
  const names = distinguish([...kept.map(({ name }) => name), 'Other']);
  const shown = kept.map(({ rows }, at) => ({ name: names[at], rows }));
  if (!folds) return shown;
  const others = new Set(rest.flatMap((group) => group.rows));
  const folded = alongside(
    plan.x,
    rows.filter((row) => others.has(row)),
  );
  const except = kept.map(({ rows: [row = 0] }) => color.cells[row] ?? null);
  return [...shown, { name: names.at(-1), rows: folded.map(([row = 0]) => row), except, folded }];
}

/** The rows at each place along the axis, in the order in which the series' rows were given. */
function alongside({ cells }: Field, rows: readonly number[]): number[][] {
  const places = new Map<Cell | undefined, number[]>();
  for (const row of rows) {
    const place = places.get(cells[row]) ?? [];
    place.push(row);
    places.set(cells[row], place);
  }
  return [...places.values()];
}

/** The measure, with the first row at each place holding the sum of all that are there. */
export function summed(measure: Field, { folded }: Group): Field {
  if (!folded) return measure;
  const cells = [...measure.cells];
  for (const rows of folded) {
    const values = rows.map((row) => toNumber(cells[row])).filter((value) => value !== null);
    cells[rows[0] ?? 0] = values.length > 0 ? tidy(values.reduce((a, b) => a + b)) : null;
  }
  return { ...measure, cells };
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

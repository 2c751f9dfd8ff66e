import { columnLabel, formatCount, groupBy, shorten, type Cell } from '../../protocol/index.js';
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
  const sizeOf = (total: number, row: number) => total + Math.abs(toNumber(y[0]?.cells[row]) ?? 0);
  const ranked = [...groupBy(rows, (row) => labels[row] ?? '')]
    .map(([name, own]) => ({ name, rows: own, size: own.reduce(sizeOf, 0) }))
    .sort((a, b) => b.size - a.size);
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
  // The rows at each place along the axis, in the order in which the series' rows were given.
  const places = groupBy(
    rows.filter((row) => others.has(row)),
    (row) => plan.x.cells[row],
  );
  const folded = [...places.values()];
  const except = kept.map(({ rows: [row = 0] }) => color.cells[row] ?? null);
  return [...shown, { name: names.at(-1), rows: folded.map(([row = 0]) => row), except, folded }];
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

import { formatCount, type Chart } from '../../protocol/index.js';
import { categoryChart } from './category-chart.js';
import type { Field } from './fields.js';
import { histogramChart } from './histogram-chart.js';
import type { Plan } from './plan.js';
import { pointChart } from './point-chart.js';
import { queryShape, type Result } from './query-shape.js';
import { keyFields } from './sources.js';
import { addsUp } from './totals.js';

/** Undefined when no row has a value to draw. */
export function buildChart(plan: Plan, table: Result, fields: readonly Field[]): Chart | undefined {
  const total = addsUp(plan, table);
  const folds = total && !plan.color?.parts && (plan.kind === 'line' || plan.kind === 'bar');
  const drawn = draw({ ...plan, keys: keyFields(plan, fields), folds }, table);
  const chart = total && showsEveryPart(drawn, table) ? { ...drawn, whole: true } : drawn;
  const empty = chart.panels.every(({ series }) =>
    series.every(({ y }) => y.every((v) => v === null)),
  );
  if (empty) return undefined;
  if (!table.truncated) return chart;
  const cut = `The chart covers only the first ${formatCount(table.rows.length)} rows of the query.`;
  return { ...chart, notes: [cut, ...chart.notes] };
}

function showsEveryPart({ categories, panels }: Chart, { rows }: Result): boolean {
  const [only, ...others] = panels.flatMap(({ series }) => series);
  const positive = only?.y.every((value) => (value ?? 0) >= 0) ?? false;
  return positive && others.length === 0 && categories?.length === rows.length;
}

function draw(plan: Plan, table: Result): Chart {
  const { kind, x } = plan;
  if (kind === 'histogram') return histogramChart(plan);
  const named = kind === 'bar' || kind === 'pie' || x.role === 'label' || x.role === 'other';
  return named ? categoryChart(plan, queryShape(table).ordered) : pointChart(plan);
}

import { formatCount, type Chart } from '../../protocol/index.js';
import { categoryChart } from './category-chart.js';
import { histogramChart } from './histogram-chart.js';
import type { Plan } from './plan.js';
import { pointChart } from './point-chart.js';
import { queryShape, type Result } from './query-shape.js';

/** Undefined when no row has a value to draw. */
export function buildChart(plan: Plan, table: Result): Chart | undefined {
  const chart = draw(plan, table);
  const empty = chart.panels.every(({ series }) =>
    series.every(({ y }) => y.every((v) => v === null)),
  );
  if (empty) return undefined;
  if (!table.truncated) return chart;
  const cut = `The chart covers only the first ${formatCount(table.rows.length)} rows of the query.`;
  return { ...chart, notes: [cut, ...chart.notes] };
}

function draw(plan: Plan, table: Result): Chart {
  const { kind, x } = plan;
  if (kind === 'histogram') return histogramChart(plan);
  const named = kind === 'bar' || kind === 'pie' || x.role === 'label' || x.role === 'other';
  return named ? categoryChart(plan, queryShape(table).ordered) : pointChart(plan);
}

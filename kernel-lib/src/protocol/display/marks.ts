import type { Mark } from '../origin.js';
import type { Column } from '../table.js';
import type { Chart, Series } from './chart.js';
import { periodFormatter } from './format-period.js';

/** What the point at this place in a series stands for, unless the chart cannot tell. */
export function markAt(
  chart: Chart,
  { x, y, source }: Series,
  at: number,
  columns: readonly Column[],
): Mark | undefined {
  const [position, value] = [x[at], y[at] ?? null];
  if (!source || position === undefined || value === null) return undefined;
  const keys = source.keys.map(({ column: name, cells }) => {
    const cell = cells ? (cells[cells.length > 1 ? at : 0] ?? null) : position;
    const column = columns.find((one) => one.name === name) ?? chart.x;
    return { column: name, cell, text: periodFormatter(column, [cell])(cell) };
  });
  const bin = chart.binWidth && {
    column: chart.x.name,
    from: +position,
    before: Number((+position + chart.binWidth).toPrecision(15)),
  };
  const { measure, except, twins } = source;
  return { measure, value, keys, except, twin: twins?.[at], ...(bin && { bin }) };
}

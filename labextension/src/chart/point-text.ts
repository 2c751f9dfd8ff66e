import {
  columnFormatter,
  columnLabel,
  currencySymbol,
  formatCell,
  periodFormatter,
} from '../protocol.js';
import type { Chart, Column, Panel, Series } from '../protocol.js';

/** A heading alone, or a name and its value. */
export type Line = readonly [string] | readonly [string, string];

/** What there is to say about each point of a series. The last line has its value. */
export function pointLines(chart: Chart, panel: Panel, series: Series): (at: number) => Line[] {
  const { x, categories, binWidth } = chart;
  const writeX = periodFormatter(x, series.x);
  const writeY = columnFormatter(panel.y, series.y);
  const position = (value: number | string) => {
    if (categories) return categories[+value] ?? '';
    if (!binWidth) return writeX(value);
    return `${writeX(value)} to under ${writeX(Number((+value + binWidth).toPrecision(15)))}`;
  };
  const isMeasure = series.earlier === true || `, ${panel.y.name}, `.includes(`, ${series.name}, `);
  const across = columnLabel(x);
  return (at) => {
    const heading = series.labels?.[at] ?? (isMeasure ? undefined : series.name);
    return [
      ...(heading === undefined ? [] : [[heading] as const]),
      [across, position(series.x[at] ?? '')],
      [isMeasure ? series.name : panel.y.name, writeY(series.y[at] ?? null)],
    ];
  };
}

/** Such as `$1.234M`, for a label with little room. */
export function shortFigure(column: Column, value: number | null): string {
  if (value === null || column.format === 'percent') return formatCell(value, column);
  const size = Math.abs(value);
  const notation = size < 1e15 ? 'compact' : 'scientific';
  const digits = size.toLocaleString('en', { notation, maximumSignificantDigits: 4 });
  return `${value < 0 ? '-' : ''}${currencySymbol(column)}${digits}`;
}

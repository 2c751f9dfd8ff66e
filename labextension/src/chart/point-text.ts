import { columnFormatter, columnLabel, periodFormatter } from '../protocol.js';
import type { Chart, Panel, Series } from '../protocol.js';

/** A heading alone, or a name and its value. */
type Line = readonly [string] | readonly [string, string];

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
    const [lower, upper] = [series.band?.lower[at], series.band?.upper[at]];
    const hasRange = lower !== undefined && upper !== undefined && lower < upper;
    const isStep = typeof series.bases?.[at] === 'number';
    return [
      ...(heading === undefined ? [] : [[heading] as const]),
      [across, position(series.x[at] ?? '')],
      ...(hasRange ? [['Interval', `${writeY(lower)} to ${writeY(upper)}`] as const] : []),
      [
        `${isStep ? 'Change in ' : ''}${isMeasure ? series.name : panel.y.name}`,
        writeY(series.y[at] ?? null),
      ],
    ];
  };
}

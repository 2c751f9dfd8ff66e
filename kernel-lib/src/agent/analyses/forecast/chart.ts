import { CHART_COLORS, type Chart, type Series } from '../../../protocol/index.js';
import { cellOf } from '../periods.js';
import type { Result } from './result.js';

/** Enough of the past to see two years of months or weeks beside the forecast. */
const FEWEST_SHOWN = 110;

/** A group's history and its forecast share its name, and so its colour. */
export function chartOf({ timeline, outlooks, period, measure }: Result): Chart {
  const { origin, starts, grain } = timeline;
  const dates = starts.map((start) => cellOf(start, grain));
  const from = origin - Math.max(FEWEST_SHOWN, 4 * (starts.length - origin));
  const drawn = outlooks.slice(0, CHART_COLORS.length);
  const series = drawn.flatMap(({ name, offset, values, forecast }): Series[] => {
    const first = Math.max(from, offset);
    const { point, lower, upper } = forecast;
    return [
      { name: name || 'History', x: dates.slice(first, origin), y: values.slice(first - offset) },
      { name: name || 'Forecast', x: dates.slice(origin), y: point, band: { lower, upper } },
    ];
  });
  const cut = `The chart shows the ${drawn.length} largest of ${outlooks.length} groups.`;
  return {
    kind: 'line',
    x: period,
    panels: [{ y: measure, series }],
    notes: drawn.length < outlooks.length ? [cut] : [],
  };
}

import { expect, test } from 'vitest';
import { positionAxis, valueAxis } from '../../../labextension/src/chart/axes.js';
import { column, day, times } from '../render/tables.js';

test("a weekly line's ticks stand on the weeks' first days", () => {
  const x = times(18, (n) => day(n * 7));
  const chart = {
    kind: 'line',
    x: column('week', 'date', { grain: 'week' }),
    panels: [{ series: [{ x }] }],
  };
  expect(positionAxis(chart, 600).tickvals).toEqual(x.filter((_, at) => at % 3 === 0));
});

test.each([280, 410, 900])('at %i pixels, the longest bar leaves room for its figure', (width) => {
  const panel = { y: column('revenue', 'number'), series: [{ y: [828_262.97] }] };
  const [, end] = valueAxis({ kind: 'bar', horizontal: true }, panel, width).range;
  expect(width * 0.6 * (1 - 828_262.97 / end)).toBeGreaterThan(69);
});

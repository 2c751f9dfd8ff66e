import { colorOf, type Chart, type Html, type Panel } from '../../protocol/index.js';
import { valueScale, type Scale } from './scales.js';
import { fill, point, stroke, text, type Box } from './shapes.js';

const GRID = '#8884';

/** One panel's grid, value labels and marks. */
export function panelPicture(chart: Chart, panel: Panel, positions: Scale, box: Box): Html[] {
  const { kind, horizontal } = chart;
  const bars = kind === 'bar' || kind === 'histogram';
  const values = valueScale(panel.y, [...panel.series.flatMap(({ y }) => y), bars ? 0 : null]);
  const locate = (position: number, value: number): [number, number] =>
    horizontal
      ? [box.left + value * box.width, box.top + position * box.height]
      : [box.left + position * box.width, box.top + (1 - value) * box.height];
  const spot = (position: number, value: number) => point(...locate(position, value));

  const marks = panel.series.map((series, order) => {
    const { x, y } = series;
    const color = colorOf(chart, series, chart.panels.indexOf(panel));
    const thickness = (positions.band * (kind === 'bar' ? 0.72 : 0.92)) / panel.series.length;
    const paths = y.map((value, at) => {
      if (value === null) return '';
      const [position, end] = [positions.place(x[at] ?? 0), values.place(value)];
      if (!bars) {
        const joined = kind === 'line' && typeof y[at - 1] === 'number';
        return joined ? `L${spot(position, end)}` : `M${spot(position, end)}h0`;
      }
      const from = position + thickness * (order - panel.series.length / 2);
      const [to, zero] = [from + thickness, values.place(0)];
      return `M${spot(from, zero)}L${spot(from, end)} ${spot(to, end)} ${spot(to, zero)}z`;
    });
    if (bars) return fill(paths.join(''), color);
    return kind === 'line'
      ? stroke(paths.join(''), color, 2)
      : stroke([...new Set(paths)].join(''), color, 5);
  });

  const grid = values.ticks.map(({ at }) => `M${spot(0, at)}L${spot(1, at)}`).join('');
  const labels = values.ticks.map(({ at, label }) => {
    const [x, y] = locate(horizontal ? 1 : 0, at);
    return horizontal ? text(x, y + 16, label) : text(x - 8, y + 4, label, 'end');
  });
  const title = horizontal
    ? text(box.left + box.width / 2, box.top + box.height + 34, panel.y.name)
    : text(box.left, box.top - 8, panel.y.name, 'start', 90);
  return [stroke(grid, GRID, 1), ...labels, title, ...marks];
}

import {
  chartHeight,
  colorOf,
  columnLabel,
  describeChart,
  formatCell,
  html,
  legendOf,
  seriesColor,
  type Chart,
  type Html,
} from '../../protocol/index.js';
import { panelPicture } from './panel-picture.js';
import { positionScale } from './scales.js';
import { CHARACTER_WIDTH, fill, point, text } from './shapes.js';

const WIDTH = 720;
const LONGEST_LABEL = 30;

/** Its grey reads on light and dark pages. */
export function chartSvg(chart: Chart, width = WIDTH): Html {
  const height = chartHeight(chart);
  const content = chart.kind === 'pie' ? pie(chart, height) : axes(chart, width, height);
  return html`<svg
    xmlns="http://www.w3.org/2000/svg"
    viewBox="0 0 ${width} ${height}"
    font-family="sans-serif"
    font-size="12"
    fill="#777"
  >
    ${content}
  </svg>`;
}

/** The chart as an image, for viewers that run no script. */
export function chartPicture(chart: Chart): Html {
  const [svg, height] = [chartSvg(chart), chartHeight(chart)];
  // An `img` gets past HTML sanitizers that drop an inline `svg`.
  const source = `data:image/svg+xml;base64,${Buffer.from(svg.markup).toString('base64')}`;
  return html`<img
    src="${source}"
    width="${WIDTH}"
    height="${height}"
    alt="${describeChart(chart)}"
  />`;
}

function axes(chart: Chart, wholeWidth: number, height: number): Html[] {
  const { panels, horizontal } = chart;
  const positions = positionScale(chart);
  const legend = legendOf(chart);
  const top = legend.length > 0 ? 28 : 4;
  const bottom = height - 42;
  const longest = Math.max(...positions.ticks.map(({ label }) => label.length));
  const left = horizontal ? Math.min(longest, LONGEST_LABEL) * CHARACTER_WIDTH + 24 : 64;
  const width = wholeWidth - left - 36;

  const drawn = panels.flatMap((panel, at) => {
    const share = (horizontal ? width + 40 : bottom - top) / panels.length;
    const box = horizontal
      ? { left: left + share * at, top, width: share - 40, height: bottom - top }
      : { left, top: top + share * at + 26, width, height: share - 26 };
    return panelPicture(chart, panel, positions, box);
  });
  const room = Math.floor(width / positions.ticks.length / CHARACTER_WIDTH);
  const labels = positions.ticks.map(({ at, label }) =>
    horizontal
      ? text(left - 8, top + at * (bottom - top) + 4, label, 'end', LONGEST_LABEL)
      : text(left + at * width, bottom + 18, label, 'middle', chart.categories ? room : 20),
  );
  const slot = Math.min(180, (wholeWidth - left) / legend.length);
  const colors = new Map(
    panels.flatMap(({ series }, at) =>
      series.map((one) => [one.name, colorOf(chart, one, at)] as const),
    ),
  );
  const keys = legend.flatMap((name, at) =>
    key(left + at * slot, 14, colors.get(name) ?? '', name, (slot - 18) / CHARACTER_WIDTH),
  );
  const title = horizontal ? [] : [text(left + width / 2, height - 6, columnLabel(chart.x))];
  return [...drawn, ...labels, ...keys, ...title];
}

function pie({ categories = [], panels: [panel] }: Chart, height: number): Html[] {
  const values = (panel?.series[0]?.y ?? []).map((value) => value ?? 0);
  const total = values.reduce((sum, value) => sum + value, 0) || 1;
  const [middle, radius] = [height / 2, height / 2 - 16];
  const edge = (turn: number) =>
    point(
      middle + radius * Math.sin(turn * 2 * Math.PI),
      middle - radius * Math.cos(turn * 2 * Math.PI),
    );
  const arc = (turn: number) => `A${radius} ${radius} 0 0 1 ${edge(turn)}`;
  const line = Math.min(22, (height - 12) / values.length);
  let start = 0;
  return categories.flatMap((label, at) => {
    const [from, share] = [start, (values[at] ?? 0) / total];
    start += share;
    const color = seriesColor(categories, label, 0);
    const percent = formatCell(share, {
      name: '',
      type: 'number',
      nativeType: '',
      format: 'percent',
    });
    return [
      fill(`M${point(middle, middle)}L${edge(from)}${arc(from + share / 2)}${arc(start)}z`, color),
      ...key(
        height + 16,
        middle + (at + 0.7 - values.length / 2) * line,
        color,
        `${percent} ${label}`,
        56,
      ),
    ];
  });
}

function key(x: number, y: number, color: string, label: string, length: number): Html[] {
  return [
    fill(`M${point(x, y)}v-10h10v10z`, color),
    text(x + 15, y, label, 'start', Math.floor(length)),
  ];
}

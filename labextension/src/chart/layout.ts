import type { Layout, LayoutAxis } from 'plotly.js';
import {
  chartHeight,
  currencySymbol,
  extent,
  isIdName,
  legendOf,
  periodOf,
  toInstant,
  type Chart,
  type Column,
  type Panel,
} from '../protocol.js';
import { plotlyText } from './plotly-text.js';
import type { Theme } from './theme.js';

type Axis = Partial<LayoutAxis>;
type Range = [number, number];

const GRID = 'rgba(136,136,136,0.2)';
const LINE = 'rgba(136,136,136,0.6)';
const CLEAR = 'rgba(0,0,0,0)';

export function chartLayout(chart: Chart, theme: Theme, width: number): Partial<Layout> {
  const { kind, horizontal, panels } = chart;
  const base: Partial<Layout> = {
    width: kind === 'pie' ? Math.min(width, 560) : width,
    height: chartHeight(chart),
    margin: { l: 8, r: 16, t: kind === 'pie' ? 24 : 10, b: kind === 'pie' ? 24 : 8 },
    font: { family: theme.font, size: 12, color: theme.text },
    paper_bgcolor: theme.background,
    plot_bgcolor: CLEAR,
    showlegend: legendOf(chart).length > 0,
    legend: {
      orientation: 'h',
      x: 0,
      y: 1,
      yanchor: 'bottom',
      bgcolor: CLEAR,
      traceorder: 'normal',
    },
    hovermode: 'closest',
    hoverdistance: 40,
    hoverlabel: {
      bgcolor: theme.background,
      bordercolor: LINE,
      font: { color: theme.text },
      align: 'left',
    },
    modebar: { bgcolor: CLEAR, color: theme.muted, activecolor: theme.text },
    bargap: kind === 'histogram' ? 0.06 : 0.28,
  };
  if (kind === 'pie') return base;

  const styled = (axis: Axis, title: string, length: number): Axis => ({
    automargin: true,
    gridcolor: GRID,
    zerolinecolor: LINE,
    linecolor: LINE,
    ticklabelstandoff: 5,
    title: {
      text: plotlyText(title, length),
      standoff: 10,
      font: { size: 12, color: theme.muted },
    },
    ...axis,
  });
  const [along, across] = horizontal ? ['y', 'x'] : ['x', 'y'];
  const gap = panels.length > 1 ? 0.04 : 0;
  const room = Math.floor((horizontal ? width / 9 : 44) / panels.length);
  const values = panels.map((panel, at) => {
    const from = (horizontal ? at : panels.length - 1 - at) / panels.length;
    const to = from + 1 / panels.length;
    const domain: Range = [from > 0 ? from + gap : 0, to < 0.99 ? to - gap : 1];
    const axis = { ...valueAxis(chart, panel, width / panels.length), domain };
    return [`${across}axis${at === 0 ? '' : at + 1}`, styled(axis, panel.y.name, room)] as const;
  });
  const anchor = horizontal || panels.length === 1 ? across : `y${panels.length}`;
  const position = { ...positionAxis(chart, width), anchor } as Axis;
  return {
    ...base,
    ...Object.fromEntries(values),
    [`${along}axis`]: styled(position, horizontal ? '' : chart.x.name, 60),
  };
}

function valueAxis({ kind, horizontal }: Chart, { y, series }: Panel, width: number): Axis {
  const values = series.flatMap((one) => one.y).filter((value) => value !== null);
  const axis = { ...numberAxis(y, values), fixedrange: kind !== 'scatter', nticks: 6 };
  if (kind !== 'bar') return axis;
  // Bars start at zero, and leave room beyond their ends for their values.
  const [least, most] = extent([0, ...values]);
  const room = (most - least || 1) * (horizontal ? Math.min(0.8, 130 / width) : 0.1);
  const range: Range = [least < 0 ? least - room : 0, most > 0 || least === 0 ? most + room : 0];
  return {
    ...axis,
    range,
    ...(horizontal && { nticks: Math.max(2, Math.floor(width / 130)), tickangle: 0 }),
  };
}

function positionAxis({ kind, x, categories, horizontal, panels }: Chart, width: number): Axis {
  const plain = { showgrid: kind === 'scatter', zeroline: false, showline: !horizontal };
  if (categories) {
    const every = horizontal ? 1 : Math.ceil((categories.length * 28) / width);
    const tickvals = [...categories.keys()].filter((at) => at % every === 0);
    const length = horizontal ? Math.min(44, Math.floor(width / 20)) : 16;
    const range: Range = [-0.5, categories.length - 0.5];
    return {
      ...plain,
      type: 'linear',
      tickvals,
      ticktext: tickvals.map((at) => plotlyText(categories[at] ?? '', length)),
      range: horizontal ? [range[1], range[0]] : range,
      fixedrange: true,
    };
  }
  const positions = [...new Set(panels.flatMap(({ series }) => series.flatMap((one) => one.x)))];
  if (x.type === 'number')
    return {
      ...plain,
      ...numberAxis(x, positions.map(Number), kind !== 'scatter' ? width / 50 : 6),
    };
  // Left alone, Plotly marks noon between two days, and weeks between two months.
  const instants = positions.map((date) => toInstant(String(date)));
  const few = positions.length <= 8 && x.type === 'date';
  const [first, last] = extent(instants);
  const spaced = instants.every(
    (a) => !few || instants.every((b) => a === b || Math.abs(a - b) * 12 > last - first),
  );
  if (!few || !spaced) return { ...plain, type: 'date' };
  const all = (pattern: RegExp) => positions.every((date) => pattern.test(String(date)));
  const tickformat = all(/^\d{4}-01-01$/)
    ? '%Y'
    : all(/^\d{4}-\d\d(-01)?$/)
      ? '%b %Y'
      : '%b %-d<br>%Y';
  return {
    ...plain,
    type: 'date',
    tickvals: instants.map((instant) => new Date(instant).toISOString()),
    tickformat,
  };
}

/** `wholeSteps` is the widest span over which each whole number gets its own tick. */
function numberAxis(column: Column, values: readonly number[], wholeSteps = 5): Axis {
  const [least, most] = extent(values);
  const whole = values.every(Number.isInteger) && most - least <= wholeSteps && most < 10_000;
  const axis: Axis = { type: 'linear', ...(whole && { dtick: 1 }) };
  if (column.format === 'percent') return { type: 'linear', tickformat: ',~%' };
  const numbered = isIdName(column.name) || periodOf(column.name) !== undefined;
  if (numbered || (least >= 1800 && most <= 2200)) return { ...axis, exponentformat: 'none' };
  const tiny = Math.max(-least, most) < 1e-3;
  return {
    ...axis,
    tickprefix: currencySymbol(column),
    separatethousands: true,
    exponentformat: tiny ? 'e' : 'B',
  };
}

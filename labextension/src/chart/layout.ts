import type { Layout } from 'plotly.js';
import { chartHeight, columnLabel, legendOf, type Chart } from '../protocol.js';
import { positionAxis, valueAxis, type Axis, type Range } from './axes.js';
import { plotlyText } from './plotly-text.js';
import type { Theme } from './theme.js';

const GRID = 'rgba(136,136,136,0.2)';
const LINE = 'rgba(136,136,136,0.6)';
const CLEAR = 'rgba(0,0,0,0)';

export function chartLayout(chart: Chart, theme: Theme, width: number): Partial<Layout> {
  const { kind, horizontal, panels } = chart;
  const base: Partial<Layout> = {
    width,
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
      // Crowded points are too small to show their colour, but lines would be drawn as thick bands.
      itemsizing: kind === 'line' ? 'trace' : 'constant',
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
    [`${along}axis`]: styled(position, horizontal ? '' : columnLabel(chart.x), 60),
  };
}

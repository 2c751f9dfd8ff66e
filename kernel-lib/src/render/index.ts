export { answerToText } from './answer-text.js';
export { renderAnswer, renderPlot, renderProgress } from './bundles.js';
export { binWidthOf } from './chart/bin-width.js';
export { chooseChart } from './chart/choose-chart.js';
export { distinguish } from './chart/groups.js';
export type { PlotOptions } from './chart/plot-options.js';
export { chartSvg } from './picture/chart-picture.js';

export type { MimeBundle } from '../protocol/index.js';
export { answerToText } from './answer-text.js';
export { renderAnswer, renderPlot, renderProgress } from './bundles.js';
export { chooseChart } from './chart/choose-chart.js';
export type { PlotOptions } from './chart/plot-chart.js';

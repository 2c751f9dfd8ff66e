export * from './captions.js';
export { cardParts, cardHtml, type CardPart } from './card.js';
export { linksText } from './card-links.js';
export { CARD_STYLE, scopedStyle } from './card-style.js';
export * from './chart.js';
export * from './chart-styles.js';
export { codeSpans } from './code-spans.js';
export * from './delimited.js';
export { periodFormatter, tableFormatters } from './format-period.js';
export { markAt } from './marks.js';
export * from './select-parts.js';
export * from './sort-rows.js';
export { ROW_HEIGHT, tableHtml } from './card-table.js';
export {
  columnLabel,
  isCountName,
  isIdName,
  isMeasureName,
  splitName,
  periodOf,
} from './column-names.js';
export { columnFormatter, formatCell } from './format-cell.js';
export { currencySymbol } from './format-number.js';
export { html, type Html } from './html.js';
export * from './output.js';
export { fitLabel, shorten, showControls } from './plain-text.js';
export { sqlTokens } from './sql-tokens.js';
export * from './waterfall.js';
export { shortFigure } from './short-figure.js';

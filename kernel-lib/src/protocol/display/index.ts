export {
  count as formatCount,
  describeRun,
  modelLabel,
  noticesOf,
  rowsShownNote,
  STATUS_LABELS,
  textOf,
} from './captions.js';
export { cardParts, cardHtml, type CardPart } from './card.js';
export { CARD_STYLE } from './card-style.js';
export * from './chart.js';
export { isCountName, isIdName, isMeasureName, nameWords, periodOf } from './column-names.js';
export { columnFormatter, formatCell, tableFormatters } from './format-cell.js';
export { currencySymbol } from './format-number.js';
export { html, type Html } from './html.js';
export * from './output.js';
export { fitLabel, shorten, showControls } from './plain-text.js';
export { sqlTokens } from './sql-tokens.js';

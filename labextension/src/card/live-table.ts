import {
  columnLabel,
  formatCount,
  html,
  ROW_HEIGHT,
  showControls,
  tableHtml,
} from '../protocol.js';
import {
  MOST_LOADED_ROWS,
  sortRows,
  tableFormatters,
  type Html,
  type ShownAnswer,
} from '../protocol.js';
import { kernelButton } from './toolbar.js';
import type { View } from './view.js';

/** The rows at hand, in the order that the reader has chosen. Turning a page does not sort again. */
export function arranged(answer: ShownAnswer, view: View): NonNullable<View['arranged']> {
  const { loaded, sort, arranged: last } = view;
  const table = { ...answer, ...loaded };
  const isSame = last?.source === table.rows;
  if (isSame && last.sort === sort) return last;
  return (view.arranged = {
    source: table.rows,
    sort,
    table: sort ? { ...table, rows: sortRows(table, sort) } : table,
    formatters: isSame ? last.formatters : tableFormatters(table, table.sql === null),
  });
}

/** Says which rows are at hand, unless they are the whole result. */
export function partOf({ rows, rowCount, truncated }: ShownAnswer): string {
  if (rows.length >= rowCount && !truncated) return '';
  return `the first ${formatCount(rows.length)} of ${truncated ? 'more than ' : ''}${formatCount(rowCount)} rows`;
}

export function liveTable(
  answer: ShownAnswer,
  view: View,
  { height, hasKernel }: { readonly height: number; readonly hasKernel: boolean },
): Html | undefined {
  if (answer.columns.length === 0) return undefined;
  const { table, formatters } = arranged(answer, view);
  const { columns, rows, rowCount, sql, origin } = table;
  const fitting = sql === null ? 25 : Math.max(10, Math.floor(height / ROW_HEIGHT) - 2);
  // A second page for a row or two would take more room than the rows.
  const size = rows.length <= fitting + 2 ? fitting + 2 : fitting;
  const last = Math.max(0, Math.ceil(rows.length / size) - 1);
  const page = Math.min(view.page, last);
  const shown = rows.slice(page * size, (page + 1) * size);

  const head = columns.map((column, at) => {
    const sort = view.sort?.column === at ? view.sort : undefined;
    const order = sort ? (sort.descending ? 'descending' : 'ascending') : 'none';
    const title = `${column.name}: ${column.nativeType}`;
    const label = showControls(columnLabel(column));
    return html`<th class="ab-${column.type}" scope="col" aria-sort="${order}">
      <button type="button" data-action="sort" value="${at}" title="${title}">${label}</button>
    </th>`;
  });
  const turn = (name: string, sign: string, to: number) => {
    const isOff = to === page || to < 0 || to > last;
    return html`<button
      type="button"
      data-action="page"
      name="${name}"
      value="${isOff ? page : to}"
      aria-label="${name} page"
      aria-disabled="${String(isOff)}"
    >
      ${sign}
    </button>`;
  };
  const range = `${formatCount(page * size + 1)}–${formatCount(page * size + shown.length)} of ${formatCount(rows.length)}`;
  const pager =
    last > 0 &&
    html`<nav class="ab-pager" aria-label="Pages">
      ${turn('First', '«', 0)}${turn('Previous', '‹', page - 1)}<span>${range}</span>
      ${turn('Next', '›', page + 1)}${turn('Last', '»', last)}
    </nav>`;

  const part = partOf(table);
  const said = view.sort
    ? `Only ${part} are sorted, not the whole result.`
    : `The table has ${part}.`;
  const canLoad = origin && rows.length < Math.min(rowCount, MOST_LOADED_ROWS);
  const load =
    canLoad &&
    kernelButton(
      'load',
      `Load ${formatCount(Math.min(rowCount, MOST_LOADED_ROWS))} rows`,
      hasKernel,
    );
  const note =
    part && html`<p class="${view.sort ? 'ab-notice' : 'ab-note'} ab-part">${said} ${load}</p>`;
  return html`<div class="ab-table" tabindex="0" role="region" aria-label="Result">
      ${tableHtml(head, { columns, rows: shown }, formatters)}
    </div>
    ${pager}${note}${rowCount === 0 && html`<p class="ab-note">No rows.</p>`}`;
}

import type { Cell, Column, Table } from '../table.js';
import { columnLabel } from './column-names.js';
import { tableFormatters } from './format-period.js';
import { html, type Html } from './html.js';
import type { ShownAnswer, ShownStep } from './output.js';
import { showControls } from './plain-text.js';

export const ROW_HEIGHT = 26;

/** One short row of a query reads better as figures than as a table. */
export function headline(answer: ShownAnswer): Html | undefined {
  const { columns, rows, rowCount, truncated, sql } = answer;
  if (sql === null || rowCount !== 1 || truncated || columns.length > 4) return undefined;
  const row = rows[0] ?? [];
  const values = tableFormatters(answer, false).map((write, at) => write(row[at] ?? null));
  if (values.some((value) => value.length > 40 || value.includes('\n'))) return undefined;
  const figures = columns.map((column, at) => {
    const value = cellContent(row[at] ?? null, values[at] ?? '');
    return html`<div>
      <dt>${showControls(columnLabel(column))}</dt>
      <dd>${value}</dd>
    </div>`;
  });
  return html`<dl class="ab-headline">${figures}</dl>`;
}

export function resultTable(
  answer: ShownAnswer | ShownStep,
  chartHeight: number,
): Html | undefined {
  // Ending in the middle of a row shows that there is more to scroll to.
  const height = (Math.max(11, Math.floor(chartHeight / ROW_HEIGHT)) + 0.5) * ROW_HEIGHT;
  const { columns, sql } = answer;
  if (columns.length === 0) return undefined;
  const formatters = tableFormatters(answer, sql === null);
  const head = columns.map((column) => {
    const label = showControls(columnLabel(column));
    return html`<th class="ab-${column.type}" title="${column.nativeType}">${label}</th>`;
  });
  return html`<div
    class="ab-table"
    tabindex="0"
    role="region"
    aria-label="Result"
    style="max-height:${height}px"
  >
    ${tableHtml(head, answer, formatters)}
  </div>`;
}

type Formatters = readonly ((cell: Cell) => string)[];

export function tableHtml(
  head: readonly Html[],
  { columns, rows }: Pick<Table, 'columns' | 'rows'>,
  formatters: Formatters,
): Html {
  const body = rows.map(
    (row) =>
      html`<tr>
        ${cellsHtml(row, columns, formatters)}
      </tr>`,
  );
  return html`<table>
    <thead>
      <tr>
        ${head}
      </tr>
    </thead>
    <tbody>
      ${body}
    </tbody>
  </table>`;
}

function cellsHtml(
  row: readonly Cell[],
  columns: readonly Column[],
  formatters: Formatters,
): Html[] {
  return formatters.map((write, at) => {
    const cell = row[at] ?? null;
    const content = cellContent(cell, write(cell));
    return columns[at]?.type === 'number'
      ? html`<td class="ab-number">${content}</td>`
      : html`<td>${content}</td>`;
  });
}

function cellContent(cell: Cell, text: string): Html | string {
  if (cell === null || cell === '') return html`<i class="ab-missing">${text}</i>`;
  const plain = text.replaceAll(',', '');
  const rounded = typeof cell !== 'object' && /^-?\d+\.\d+$/.test(plain) && +plain !== +cell;
  if (rounded) return html`<span title="${String(cell)}">${text}</span>`;
  if (text.includes('\n')) return html`<pre>${showControls(text, true)}</pre>`;
  return text.length > 40
    ? html`<div class="ab-long">${showControls(text)}</div>`
    : showControls(text);
}

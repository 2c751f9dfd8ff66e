import type { Cell, Column, Table } from '../table.js';
import { columnFormatter, type Formatter } from './format-cell.js';

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

/**
 * Like `columnFormatter`, but the first day of a period is written as the period. Quarters and
 * fiscal years go by their months, which no calendar can misread.
 */
export function periodFormatter(column: Column, cells: readonly Cell[]): Formatter {
  const write = columnFormatter(column, cells);
  return (cell) => {
    const text = write(cell);
    const [, year, month] = /^(\d{4})-(\d\d)-\d\d$/.exec(text) ?? [];
    if (!year) return text;
    const later = (months: number) => {
      const index = Number(month) - 1 + months;
      return `${MONTHS[index % 12] ?? ''} ${+year + Math.floor(index / 12)}`;
    };
    if (column.grain === 'week') return `Week of ${text}`;
    if (column.grain === 'month') return later(0);
    if (column.grain === 'quarter') return `${later(0)} – ${later(2)}`;
    if (column.grain === 'year') return month === '01' ? year : `${later(0)} – ${later(11)}`;
    return text;
  };
}

/** A formatter for each column. In a listing that no query made, a missing value is left blank. */
export function tableFormatters({ columns, rows }: Table, listing: boolean): Formatter[] {
  return columns.map((column, at) => {
    // The heading says that these are weeks.
    const write = (column.grain === 'week' ? columnFormatter : periodFormatter)(
      column,
      rows.map((row) => row[at] ?? null),
    );
    return listing ? (cell) => (cell === null || cell === '' ? '' : write(cell)) : write;
  });
}

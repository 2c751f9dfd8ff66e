import { quoteName } from '../../protocol/index.js';
import { keyOf, keysOf, STAGED, type Row } from '../read/grid.js';
import { select, selectRow, type Load } from '../scratch.js';
import type { TypedColumn } from '../types/type-columns.js';
import type { BodyLine } from './body.js';
import { isValue, toLine } from './cells.js';
import { measuredColumns } from './measures.js';
import { END_ROWS, type Region } from './region.js';
import { labelOf } from './total-labels.js';

/** True for a row that could start the totals and notes under a table. */
export function startsFoot(row: Row, { shape }: Region): boolean {
  const line = toLine(row);
  const keys = shape.used.filter((at) => /^(text|date)$/.test(shape.kinds[at] ?? ''));
  return (
    labelOf(line) !== undefined ||
    line.filled.length <= shape.fill / 3 ||
    !line.kinds.some(isValue) !== (shape.typed.length === 0) ||
    (keys.length > 0 && keys.every((at) => !line.cells[at]))
  );
}

export interface TypedTable {
  readonly relation: string;
  readonly columns: readonly TypedColumn[];
  /** True when the rows that follow it in the file are staged. */
  readonly hasFoot: boolean;
}

/**
 * What `bodyLines` gives of a large table without suspects, from one that is typed already: the
 * rows at its ends, and those of its foot. `lastRow` is the table's own last row.
 */
export async function endLines(load: Load, region: Region, table: TypedTable) {
  const { relation, columns, hasFoot } = table;
  const { firstDataRow } = region.header;
  const columnAt = (key: string) => columns.find((column) => column.key === key);
  const measured = measuredColumns(region).flatMap((at) => columnAt(keyOf(at)) ?? []);
  const list = (write: (column: TypedColumn) => string) =>
    `[${measured.map(write).join()}]::DOUBLE[]`;
  const stored = ({ name }: TypedColumn) => `TRY_CAST(${quoteName(name)} AS DOUBLE)`;
  const [count] = (await selectRow(load, `SELECT count(*)::INT FROM ${relation}`)) as [number];
  const isAtEnd = `(rowid < ${END_ROWS} OR rowid >= ${count - END_ROWS})`;
  const [between, peaks] = (await selectRow(
    load,
    `SELECT ${list((it) => `coalesce(sum(${stored(it)}), 0)`)} AS sums,
       ${list((it) => `max(abs(${stored(it)}))`)} AS peaks FROM ${relation} WHERE NOT ${isAtEnd}`,
  )) as [number[], (number | null)[]];

  type Valued = Row & Pick<BodyLine, 'values'>;
  const keys = keysOf(region.width);
  const texts = keys.map(columnAt).map((it) => (it ? `${quoteName(it.name)}::VARCHAR` : 'NULL'));
  const ends = await select<Valued>(
    load,
    `SELECT rowid::INT + ${firstDataRow} AS row, ${keys.length} AS fields, [${texts.join()}] AS cells,
       ${list(stored)} AS values FROM ${relation} WHERE ${isAtEnd} ORDER BY rowid`,
  );
  const lastRow = firstDataRow + count - 1;
  const footSql = `SELECT row + ${lastRow} AS row, fields, [${keys.join()}] AS cells,
    ${list(({ value }) => `TRY_CAST(${value} AS DOUBLE)`)} AS values FROM ${STAGED} ORDER BY row`;
  const rows = [...ends, ...(hasFoot ? await select<Valued>(load, footSql) : [])];

  let sums = measured.map(() => 0);
  const lines = rows.map((row, index): BodyLine => {
    const skipped = index === END_ROWS ? between : [];
    sums = sums.map((sum, at) => sum + (skipped[at] ?? 0) + (row.values[at] ?? 0));
    return { ...toLine(row), sums, peaks };
  });
  return { lines, lastRow };
}

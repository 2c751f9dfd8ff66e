import { daysIn } from '../../grounding/index.js';
import { numberOf, sqlName, sqlTableName } from '../../protocol/index.js';
import type { CatalogColumn, CatalogTable, Cell } from '../../protocol/index.js';
import { addDays } from '../../semantic/index.js';
import type { CheckContext } from '../measure/context.js';

const SAMPLE_ROWS = 2_000;
const MOST_VALUES = 12;
const RECENT_DAYS = 90;
const LEAST_DAYS = 4;
/** Three aggregates each, within PostgreSQL's 1,664 columns. */
const MOST_COLUMNS = 500;

export interface ColumnProfile {
  readonly column: CatalogColumn;
  readonly present: number;
  readonly min: number | null;
  readonly max: number | null;
}

async function rowsOf(sql: string, context: CheckContext): Promise<readonly (readonly Cell[])[]> {
  return (await context.run(await context.admit(sql, SAMPLE_ROWS))).rows;
}

export async function profileTable(table: CatalogTable, context: CheckContext) {
  const profiled = table.columns.slice(0, MOST_COLUMNS);
  const items = profiled.flatMap((column) => {
    const name = sqlName(column.name, context.catalog);
    const ends = column.type === 'number' ? [`min(${name})`, `max(${name})`] : ['NULL', 'NULL'];
    return [`count(${name})`, ...ends];
  });
  const from = sqlTableName(table, context.catalog);
  const [[rows, ...cells] = []] = await rowsOf(
    `SELECT ${['count(*)', ...items].join(', ')} FROM ${from}`,
    context,
  );
  const columns = profiled.map((column, at): ColumnProfile => {
    const [present, min = null, max = null] = cells.slice(3 * at, 3 * at + 3).map(numberOf);
    return { column, present: present ?? 0, min, max };
  });
  return { rows: Number(rows), columns };
}

/** Each value with its count of rows, if there are few. A sample spares most columns a scan. */
export async function fewValues(column: CatalogColumn, table: CatalogTable, context: CheckContext) {
  if (table.caveats?.some((caveat) => caveat.unsettled && caveat.column === column.name)) return [];
  const name = sqlName(column.name, context.catalog);
  const all = `SELECT ${name} FROM ${sqlTableName(table, context.catalog)} WHERE ${name} IS NOT NULL`;
  const countValues = (rows: string) =>
    rowsOf(
      `SELECT CAST(${name} AS VARCHAR), count(*) FROM (${rows}) AS present GROUP BY 1 LIMIT ${MOST_VALUES + 1}`,
      context,
    );
  if ((await countValues(`${all} LIMIT ${SAMPLE_ROWS}`)).length > MOST_VALUES) return [];
  const found = await countValues(all);
  return found.length > MOST_VALUES
    ? []
    : found.map(([value, rows]) => ({ value: value as string, rows: Number(rows) }));
}

/** The most days between two rows of late. Nothing, if rows have stopped coming. */
export async function longestGap(time: CatalogColumn, table: CatalogTable, context: CheckContext) {
  const { catalog, day } = context;
  const name = sqlName(time.name, catalog);
  const recent = `${name} >= DATE '${addDays(day, -RECENT_DAYS)}' AND ${name} < DATE '${addDays(day, 1)}'`;
  const rows = await rowsOf(
    `SELECT DISTINCT CAST(${name} AS DATE) FROM ${sqlTableName(table, catalog)} WHERE ${recent} ORDER BY 1`,
    context,
  );
  const days = rows.map(([date]) => date as string);
  const gap = Math.max(1, ...days.slice(1).map((before, at) => daysIn({ from: days[at], before })));
  const silence = daysIn({ from: days.at(-1), before: day });
  return days.length >= LEAST_DAYS && silence <= gap + 1 ? gap : undefined;
}

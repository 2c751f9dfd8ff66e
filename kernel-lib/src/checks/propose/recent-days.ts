import { daysIn } from '../../grounding/index.js';
import { numberOf, sqlName, sqlTableName } from '../../protocol/index.js';
import type { CatalogColumn, CatalogTable } from '../../protocol/index.js';
import { addDays } from '../../semantic/index.js';
import type { CheckContext } from '../measure/context.js';
import { withinSql } from '../measure/windows.js';

const RECENT_DAYS = 91;

export interface DayProfile {
  /** 1 for yesterday. */
  readonly ago: number;
  readonly rows: number;
  /** For each of `gappy`, the share of rows that lack it. */
  readonly missing: readonly number[];
  /** For each of `amounts`, the values between which the middle 80% lie. */
  readonly bands: readonly { readonly low: number | null; readonly high: number | null }[];
}

interface RecentColumns {
  readonly time: CatalogColumn;
  readonly gappy: readonly CatalogColumn[];
  readonly amounts: readonly CatalogColumn[];
}

/** Each whole day of late that has rows, the newest first. */
export async function recentDays(
  table: CatalogTable,
  { time, gappy, amounts }: RecentColumns,
  context: CheckContext,
): Promise<DayProfile[]> {
  const { catalog, day } = context;
  const spell = ({ name }: CatalogColumn) => sqlName(name, catalog);
  const items = [
    ...gappy.map((column) => `count(${spell(column)})`),
    ...amounts.flatMap((column) =>
      [0.1, 0.9].map((at) => `percentile_disc(${at}) WITHIN GROUP (ORDER BY ${spell(column)})`),
    ),
  ];
  const sql = `SELECT ${[`CAST(${spell(time)} AS DATE)`, 'count(*)', ...items].join(', ')}
    FROM ${sqlTableName(table, catalog)}
    WHERE ${withinSql(spell(time), { from: addDays(day, -RECENT_DAYS), before: day })}
    GROUP BY 1 ORDER BY 1 DESC`;
  const result = await context.run(await context.admit(sql, RECENT_DAYS));
  return result.rows.map(([date, count, ...cells]) => {
    const rows = Number(count);
    const ends = cells.slice(gappy.length).map(numberOf);
    return {
      ago: daysIn({ from: date as string, before: day }),
      rows,
      missing: gappy.map((_, at) => 1 - Number(cells[at]) / rows),
      bands: amounts.map((_, at) => ({
        low: ends[2 * at] ?? null,
        high: ends[2 * at + 1] ?? null,
      })),
    };
  });
}

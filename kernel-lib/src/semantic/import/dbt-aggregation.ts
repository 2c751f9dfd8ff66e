import type { DbtCube } from './dbt-cubes.js';
import type { RawAggregation } from './dbt-schema.js';
import type { Definition } from './draft.js';
import { plainSql } from './foreign-sql.js';
import { giveUp } from './omissions.js';

/** What a dbt measure or simple metric computes, before any filter. */
export function aggregationOf(raw: RawAggregation, name: string, cube: DbtCube): Definition {
  const { agg, agg_params: parameters, agg_time_dimension: time } = raw;
  if (raw.non_additive_dimension) {
    giveUp('It is semi-additive: it counts only the first or last rows of each period.');
  }
  if (time && time !== cube.time) {
    giveUp(
      `It is dated by ${time}, and a cube dates all of its measures alike, here by ${cube.time ?? 'nothing'}.`,
    );
  }
  const sql = plainSql(raw.expr ?? name);
  const filters: string[] = [];
  if (sql === '1' && (agg === 'sum' || agg === 'count')) return { type: 'count', filters };
  switch (agg) {
    case 'sum':
    case 'min':
    case 'max':
    case 'count':
    case 'count_distinct':
      return { type: agg, sql, filters };
    case 'average':
      return { type: 'avg', sql, filters };
    case 'sum_boolean':
      return { type: 'sum', sql: `CASE WHEN ${sql} THEN 1 ELSE 0 END`, filters };
    case 'median':
    case 'percentile': {
      const percentile = agg === 'median' ? 0.5 : (parameters?.percentile ?? -1);
      if (percentile < 0 || percentile > 1) giveUp('Its percentile is not a number from 0 to 1.');
      return parameters?.use_discrete_percentile
        ? {
            type: 'number',
            sql: `percentile_disc(${percentile}) WITHIN GROUP (ORDER BY ${sql})`,
            filters,
          }
        : { type: 'percentile', sql, percentile, filters };
    }
    default:
      return giveUp(
        agg ? `Its aggregation, ${agg}, is not one of dbt's.` : 'It has no aggregation.',
      );
  }
}

export function refuseUnknownKeys(
  typed: boolean,
  ...parts: ({ unknownKeys: string[] } | null | undefined)[]
): void {
  const [key] = typed ? parts.flatMap((part) => part?.unknownKeys ?? []) : [];
  if (key !== undefined) giveUp(`It has the key "${key}", whose meaning is not known here.`);
}

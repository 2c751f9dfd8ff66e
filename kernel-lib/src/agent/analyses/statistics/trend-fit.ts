import { BY_CHANCE, chanceOfCorrelation, effectivePoints } from '../../../analysis/index.js';
import { numberOf } from '../../../protocol/index.js';
import type { Pipeline, Source, SourceKey } from '../../../semantic/index.js';
import { keySql } from './pipeline.js';
import type { Row } from './rows.js';
import { SEASON_WORKING, seasonSteps } from './seasons.js';

export const LEAST_POINTS = 3;
/** Interquartile ranges from the median: about where Tukey's outer fence stands. */
const FAR_OUT = 3.5;
const ENOUGH_FOR_A_JUMP = 8;
export const WORKING = `step value slope intercept r_squared periods autocorrelation trend_line residual earlier latest median iqr ${SEASON_WORKING}`;

export interface Fit {
  /** Absent where there are too few points. */
  readonly direction?: 'up' | 'down' | 'unclear' | 'flat';
  readonly slope: number;
  readonly intercept: number;
  readonly rSquared: number | null;
  readonly chance: number | null;
  readonly periods: number;
  /** True if each period was set against its own season. `rSquared` is then of what seasons leave. */
  readonly isSeasonal: boolean;
  /** Set when the last period is far from the rest, which a straight line hardly feels. */
  readonly jump?: { readonly latest: number; readonly median: number };
}

/** `fitted` has the line's height in each period, and `fits` one row for each group. */
export function fitSteps(
  pipe: Pipeline,
  series: Source,
  parts: readonly SourceKey[],
  count: number,
  cycle: number | undefined,
) {
  const { sql } = pipe;
  const keys = keySql(parts).join(', ');
  const partition = keys && `PARTITION BY ${keys}`;
  const [y, x] = cycle ? ['fit_value', 'fit_step'] : ['value', 'step'];
  const source = cycle ? seasonSteps(pipe, series.name, keys, cycle) : series.name;
  const lineAt = (place: string) =>
    `regr_intercept(${y}, ${x}) OVER (${partition})\n    + regr_slope(${y}, ${x}) OVER (${partition}) * ${place}`;
  const fitted = pipe.step(
    'fitted',
    'SELECT *,',
    `  ${lineAt('step')} AS trend_line,`,
    `  ${y} - (${lineAt(x)}) AS residual`,
    `FROM ${source}`,
  );
  const residuals = pipe.step(
    'residuals',
    `SELECT *, lag(residual) OVER (${`${partition} ORDER BY step`.trim()}) AS earlier`,
    `FROM ${fitted}`,
  );
  const fits = pipe.step(
    'fits',
    `SELECT ${keys && `${keys}, `}count(value) AS periods,`,
    `  ${sql.ofPairs('regr_slope', y, x)} AS slope,`,
    `  ${sql.ofPairs('regr_intercept', y, x)} AS intercept,`,
    `  CASE WHEN min(${y}) < max(${y}) THEN ${sql.ofPairs('regr_r2', y, x)} END AS r_squared,`,
    `  max(value) FILTER (WHERE step = ${count - 1}) AS latest,`,
    `  ${sql.quantile(0.5, 'value')} AS median,`,
    `  ${sql.quantile(0.75, 'value')} - ${sql.quantile(0.25, 'value')} AS iqr,`,
    cycle ? '  bool_or(seasonal) AS seasonal,' : '',
    '  sum(residual * earlier) / NULLIF(sum(residual * residual), 0) AS autocorrelation',
    `FROM ${residuals}`,
    keys && `GROUP BY ${keys}`,
  );
  return { fitted, fits };
}

export function judge(row: Row, cycle = 1): Fit {
  const [periods, rSquared] = [numberOf(row.periods) ?? 0, numberOf(row.r_squared)];
  const [slope, intercept] = [numberOf(row.slope), numberOf(row.intercept) ?? 0];
  const isSeasonal = row.seasonal === true;
  const fit = { slope: slope ?? 0, intercept, rSquared, periods, isSeasonal, chance: null };
  if (periods < LEAST_POINTS || slope === null) return fit;
  if (rSquared === null) return { ...fit, slope: 0, direction: 'flat' };
  // What is left beside a perfect line is rounding, and its likeness means nothing.
  const likeness = rSquared > 1 - 1e-9 ? null : numberOf(row.autocorrelation);
  const points = Math.max(
    LEAST_POINTS,
    effectivePoints(periods - (isSeasonal ? cycle - 1 : 0), likeness),
  );
  const chance = chanceOfCorrelation(Math.sqrt(rSquared), points);
  if (chance < BY_CHANCE) return { ...fit, chance, direction: slope > 0 ? 'up' : 'down' };
  const [latest = null, median = 0, iqr = 0] = [row.latest, row.median, row.iqr].map(
    (cell) => numberOf(cell) ?? undefined,
  );
  const jumps =
    latest !== null &&
    periods >= ENOUGH_FOR_A_JUMP &&
    Math.abs(latest - median) > (FAR_OUT * iqr || Math.abs(median) / 2);
  return { ...fit, chance, direction: 'unclear', ...(jumps && { jump: { latest, median } }) };
}

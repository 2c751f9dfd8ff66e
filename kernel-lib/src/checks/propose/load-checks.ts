import type { CatalogColumn, CatalogTable } from '../../protocol/index.js';
import { cubeTable } from '../../semantic/index.js';
import type { WrittenCheck } from '../define/check-schema.js';
import { usualOf } from '../grade.js';
import type { CheckContext } from '../measure/context.js';
import { modelledTime, tableLabel } from '../measure/find-names.js';
import { headroom, type ProposalContext } from './column-checks.js';
import { longestGap, type ColumnProfile } from './profile.js';
import { recentDays, type DayProfile } from './recent-days.js';

/** On fewer rows a day, or fewer days, a day's figures are mostly chance. */
const LEAST_ROWS = 30;
const LEAST_DAYS = 14;
const MOST_COLUMNS = 50;

/**
 * Checks of the latest load, whose faults are lost in a whole table's figures. Only for a table
 * that still gets rows: for one that has ended they would be red for good.
 */
export async function loadChecks(
  table: CatalogTable,
  { rows, columns }: { rows: number; columns: readonly ColumnProfile[] },
  context: ProposalContext,
): Promise<WrittenCheck[]> {
  const time = modelledTime(table, context);
  const gap = time && (await longestGap(time, table, context));
  if (!time || gap === undefined) return [];
  const label = tableLabel(table, context);
  const over = (days: number, name: string) =>
    ({ name: `${label}_${name}`, table: label, time: time.name, days }) as const;
  const ages = { amber: `${gap + 1} days`, red: `${2 * gap + 1} days` };
  const falls = { amber: { fall: '30%' }, red: { fall: '60%' } };
  const checks: WrittenCheck[] = [
    { kind: 'freshness', table: label, column: time.name, ...ages },
    { kind: 'volume', ...over(gap <= 3 ? 7 : 28, 'recent_volume'), ...falls },
  ];

  const pick = (test: (profile: ColumnProfile) => boolean) =>
    columns.flatMap((one) => (test(one) ? one.column : [])).slice(0, MOST_COLUMNS);
  const gappy = pick(({ present }) => present < rows && present >= rows / 2);
  const amounts = pick(
    ({ column }) => isAmount(column, table, context) && !context.isPersonal(column, table),
  );
  const all = await recentDays(table, { time, gappy, amounts }, context);
  const days = all.filter((day) => day.rows >= LEAST_ROWS);
  const [newest, oldest] = [days[0], days.at(-1)];
  if (!newest || !oldest || days.length < LEAST_DAYS || gap > 7) return checks;
  // A table that rests at weekends has no yesterday on Mondays.
  const isDaily = newest.ago === 1 && days.length >= 0.95 * oldest.ago;
  const recent = ({ name }: CatalogColumn, what: string) => ({
    ...over(isDaily ? 1 : 7, `recent_${name}_${what}`),
    column: name,
  });
  const swings = isDaily && volumeLimits(days);
  if (swings) checks.push({ kind: 'volume', ...over(1, 'daily_volume'), ...swings });
  gappy.forEach((column, at) => {
    const limits = nullLimits(days.map(({ missing }) => missing[at] ?? 0));
    if (limits) checks.push({ kind: 'nulls', ...recent(column, 'nulls'), ...limits });
  });
  amounts.forEach((column, at) => {
    const band = usualBand(days.flatMap(({ bands }) => bands[at] ?? []));
    if (band) checks.push({ kind: 'range', ...recent(column, 'level'), ...band });
  });
  return checks;
}

/** One that the model adds up or averages, unlike a year or a counter, which moves on by design. */
function isAmount(column: CatalogColumn, table: CatalogTable, { model, catalog }: CheckContext) {
  const cube = model.cubes.find((each) => cubeTable(each, catalog) === table);
  const summed = cube?.measures.filter(({ type }) => type === 'sum' || type === 'avg') ?? [];
  const bare = (sql = '') => sql.replace(/^\{CUBE\}\./, '').replace(/^"(.*)"$/, '$1');
  return column.type === 'number' && summed.some(({ sql }) => bare(sql) === column.name);
}

/** The value that all but the most unusual days stay under. */
function upper(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(0.95 * (values.length - 1))] ?? 0;
}

/** From how far days have strayed from their weekday's usual rows. */
function volumeLimits(days: readonly DayProfile[]) {
  const strays = days.flatMap(({ ago, rows }) => {
    const earlier = days.filter((day) => day.ago > ago && (day.ago - ago) % 7 === 0).slice(0, 8);
    const usual = usualOf(earlier.map((day) => day.rows));
    return usual === undefined ? [] : Math.abs(Math.log(rows / usual));
  });
  const stray = upper(strays);
  if (strays.length === 0 || stray > 1) return undefined;
  const asLimit = (share: number) => `${5 * Math.round(share * 20)}%`;
  const limit = (factor: number) => ({ fall: asLimit(1 - 1 / factor), rise: asLimit(factor - 1) });
  return {
    amber: limit(Math.max(1.35, Math.exp(2 * stray))),
    red: limit(Math.max(1.7, Math.exp(3 * stray))),
  };
}

/** Nothing for a column that is filled in later, as a day of delivery is. */
function nullLimits(shares: readonly number[]) {
  const most = upper(shares);
  const isFilledLater = (shares[0] ?? 0) > 2 * (usualOf(shares) ?? 0) + 0.05;
  return isFilledLater || most > 0.7 ? undefined : headroom(most);
}

/** Round ends around most values. A change of unit moves the bulk of the rows past one of them. */
function usualBand(bands: DayProfile['bands']) {
  const lows = bands.flatMap(({ low }) => low ?? []);
  const highs = bands.flatMap(({ high }) => high ?? []);
  const [low, high] = [-upper(lows.map((value) => -value)), upper(highs)];
  if (highs.length < LEAST_DAYS || high <= 0 || high > 1e18) return undefined;
  const round = (value: number, way: (exponent: number) => number) =>
    String(Number(`1e${way(Math.log10(value))}`));
  return {
    ...(low > 0 && { min: round(low, Math.floor) }),
    ...{ max: round(high * 1.5, Math.ceil), amber: '30%', red: '50%' },
  };
}

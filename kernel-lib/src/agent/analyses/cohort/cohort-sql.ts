import { quoteText } from '../../../protocol/index.js';
import type { MetricQuery, Pipeline, SourceKey } from '../../../semantic/index.js';
import { keySql } from '../statistics/pipeline.js';
import { calendarStep, timeOf } from '../statistics/series.js';
import type { Periods } from '../statistics/whole-periods.js';

interface CohortShape {
  readonly activity: string;
  /** The activity's key, which settles which of two rows of the same time was first. */
  readonly rowKey: string | undefined;
  /** Every period that has data, whole or not. */
  readonly history: Periods;
  /** How many of them, from the first, are over. */
  readonly finished: number;
  readonly ages: readonly number[];
}

export const WORKING =
  'who visit_day visit_period visit_time visit_key place step cohort first_day first_step age size';

/** The plan's period picks cohorts. First visits and returns are read from all history. */
export function cohortSql(
  pipe: Pipeline,
  plan: MetricQuery,
  shape: CohortShape,
): { sql: string; groups: SourceKey[] } {
  const { activity, rowKey, history, finished, ages } = shape;
  const { member = '' } = timeOf(plan) ?? {};
  const { grain } = history;
  const dimensions = plan.dimensions.filter((each) => !each.grain);
  const isSplit = dimensions.length > 0;
  const visits = pipe.rows(
    'visits',
    activity,
    { dimensions, keys: plan.keys, filters: plan.filters, segments: plan.segments },
    {
      who: { member: plan.measures[0]?.member ?? '' },
      visit_day: { member, grain: 'day' },
      visit_period: { member, grain },
      ...(isSplit && { visit_time: { member } }),
      ...(isSplit && rowKey && { visit_key: { member: rowKey } }),
    },
  );
  const calendar = calendarStep(pipe, history, 'cohort');
  const active = pipe.step(
    'active',
    'SELECT who, step, min(visit_day) AS first_day',
    `FROM ${visits.name} JOIN ${calendar} ON cohort = visit_period`,
    'WHERE who IS NOT NULL',
    'GROUP BY who, step',
  );
  const aged = pipe.step(
    'aged',
    'SELECT who, min(step) OVER (PARTITION BY who) AS first_step,',
    '  min(first_day) OVER (PARTITION BY who) AS first_day,',
    '  step - min(step) OVER (PARTITION BY who) AS age',
    `FROM ${active}`,
  );
  const keys = keySql(visits.keys);
  const groups = visits.keys.filter(({ isShown }) => isShown);
  const order = ['visit_time', ...(rowKey ? ['visit_key'] : []), ...keys].join(', ');
  const firsts =
    isSplit &&
    pipe.step(
      'firsts',
      `SELECT who, ${keys.join(', ')}, row_number() OVER (PARTITION BY who ORDER BY ${order}) AS place`,
      `FROM ${visits.name}`,
      'WHERE visit_time IS NOT NULL',
    );
  const [{ from, before } = {}] = plan.periods ?? [];
  const bounds = [
    from && `first_day >= DATE ${quoteText(from)}`,
    before && `first_day < DATE ${quoteText(before)}`,
  ];
  const size = 'count(*) FILTER (WHERE age = 0)';
  const cells = ages.map((age) => {
    const returned = pipe.sql.double(`count(*) FILTER (WHERE age = ${age})`);
    return `CASE WHEN step + ${age} < ${finished} THEN ${returned} / ${size} END AS ${grain}_${age}`;
  });
  const sql = pipe.finish(
    `SELECT ${['cohort', ...keySql(groups), `${size} AS size`, ...cells].join(',\n  ')}`,
    `FROM ${aged} JOIN ${calendar} ON step = first_step`,
    firsts ? `JOIN ${firsts} ON ${firsts}.who = ${aged}.who AND place = 1` : '',
    bounds.some(Boolean) ? `WHERE ${bounds.filter(Boolean).join(' AND ')}` : '',
    `GROUP BY ${['cohort', 'step', ...keys].join(', ')}`,
    `ORDER BY ${['cohort', ...keys].join(', ')}`,
  );
  return { sql, groups };
}

import pluralize from 'pluralize';
import { z } from 'zod';
import { day, isoDay, startOf } from '../../../grounding/index.js';
import { withMeanings } from '../../../protocol/index.js';
import { capitalized, counted, datesText, findCube } from '../../../semantic/index.js';
import type { Analysis } from '../analysis.js';
import { decline } from '../declined.js';
import { periodsBetween } from '../periods.js';
import { numberColumn, shareColumn } from '../statistics/columns.js';
import { noteCoverage } from '../statistics/coverage.js';
import { pipelineFor } from '../statistics/pipeline.js';
import { thingAt } from '../statistics/points.js';
import { periodText, readingOf } from '../statistics/words.js';
import { recordsOf } from '../statistics/rows.js';
import { timeOf } from '../statistics/series.js';
import { readExtent } from '../extent.js';
import { wholePeriods } from '../statistics/whole-periods.js';
import { cohortSql, WORKING } from './cohort-sql.js';
import { curveOf, curveText, groupCurves } from './curves.js';
import { MOST_PERIODS, readCohort, type CohortSettings } from './read-cohort.js';

const MOST_CURVES = 8;

export const cohort: Analysis<CohortSettings> = {
  settings: z.object({
    activity: z.string(),
    periods: z.coerce.number().int().min(1).max(MOST_PERIODS),
  }),
  read: readCohort,

  async run({ plan, settings: { activity, periods } }, desk) {
    const { member = '', grain = 'month' } = timeOf(plan) ?? {};
    if (plan.periods) await noteCoverage(plan, desk);
    const extent = await readExtent(member, desk);
    const [first, last] = [isoDay(extent.first), isoDay(extent.last)];
    const whole = wholePeriods(grain, extent, { ...plan, periods: [] }, desk);
    const start = (date: string) => isoDay(startOf(day(date), grain, desk.context.clock.calendar));
    const between = (one: string, other: string) => periodsBetween(day(one), day(other), grain);
    const from = start(first);
    const history = { ...whole, from, count: between(from, last) + 1 };
    const finished = between(from, whole.before);
    const [earliest = from] = [from, start(plan.periods?.[0]?.from ?? from)].sort().reverse();
    const oldest = between(earliest, whole.before) - 1;
    const ages = Array.from({ length: Math.max(1, Math.min(periods, oldest)) }, (_, at) => at + 1);

    const { dimensions = [] } = findCube(desk.context.knowledge.model, activity) ?? {};
    const rowKey = dimensions.find(({ primaryKey }) => primaryKey)?.path;
    const shape = { activity, rowKey, history, finished, ages };
    const { sql, groups } = cohortSql(pipelineFor(desk, WORKING), plan, shape);
    const who = thingAt(plan.measures[0]?.member ?? '', desk);
    const visit = thingAt(activity, desk);
    const table = withMeanings(await desk.query('Following each cohort', sql), [
      { name: 'cohort', title: 'Cohort', grain, role: 'key' },
      ...groups,
      numberColumn('size', { title: capitalized(pluralize(who)), role: 'total' }),
      ...ages.map((age) => ({
        ...shareColumn(`${grain}_${age}`, `${capitalized(grain)} ${age}`),
        isNullBlank: true,
      })),
    ]);
    if (table.rows.length === 0)
      decline('not-in-data', `No ${who} has a first ${visit} that matches.`, 'Widen the question.');
    if (table.rows[0]?.[0] === from)
      desk.notice(
        `The data starts on ${first}, so the first cohorts also hold any ${pluralize(who)} who began earlier.`,
      );
    if (table.rows.some(([began]) => (began as string) >= whole.before) && !plan.periods)
      desk.notice(
        `${periodText(whole.before, grain)} is incomplete, so its cohort may still grow.`,
      );

    const [rows, cells] = [recordsOf(table), ages.map((age) => `${grain}_${age}`)];
    const y = shareColumn('retention', 'Active again');
    const [all, parts] = [curveOf(y.name, rows, cells), groupCurves(rows, groups, cells)];
    const drawn = parts.length > 0 ? parts.slice(0, MOST_CURVES) : [all];
    const cohorts = new Set(rows.map((row) => row.cohort)).size;
    const [period] = plan.periods ?? [];
    const usual = readingOf(
      { ...plan, measures: [{ member: activity, aggregate: 'count' }], dimensions: [] },
      desk,
      {
        Metric: `Share of ${pluralize(who)} with another ${visit} in each later ${grain}`,
        Cohort: `The ${grain} of the first ${visit}${(plan.filters ?? plan.segments) ? ' that passes the filter' : ''}, in all history`,
        Group:
          groups.length > 0
            ? `${groups.map(({ title }) => title).join(' and ')} of the first ${visit}. A return counts in any`
            : '',
        Returns: finished > 0 ? datesText({ from: first, before: whole.before }) : '',
      },
    );
    return {
      ...table,
      text: `${counted(all.size, who)} in ${counted(cohorts, 'cohort')}, by the ${grain} of their first ${visit}. ${curveText(all, parts, grain)}`,
      reading: usual.map((line) =>
        line.label === 'Period' && period ? { ...line, label: 'Began in' } : line,
      ),
      chart: {
        kind: 'line',
        x: numberColumn('age', { title: `${capitalized(grain)}s after the first` }),
        panels: [
          { y, series: drawn.map(({ name, shares }) => ({ name, x: ages, y: [...shares] })) },
        ],
        notes: [
          `Each point pools the cohorts for which that ${grain} is over.`,
          ...(parts.length > drawn.length
            ? [`The chart shows the ${MOST_CURVES} largest groups.`]
            : []),
        ],
      },
      figures: {
        cohorts,
        n: all.size,
        grain,
        ...Object.fromEntries(all.shares.map((share, at) => [`retention${at + 1}`, share])),
      },
    };
  },
};

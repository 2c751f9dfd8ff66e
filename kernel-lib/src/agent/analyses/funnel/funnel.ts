import pluralize from 'pluralize';
import { z } from 'zod';
import { formatCount, numberOf, withMeanings } from '../../../protocol/index.js';
import { capitalized, counted, percent } from '../../../semantic/index.js';
import type { Analysis } from '../analysis.js';
import { decline } from '../declined.js';
import { barChart } from '../statistics/bar-chart.js';
import { numberColumn, shareColumn } from '../statistics/columns.js';
import { noteCoverage } from '../statistics/coverage.js';
import { pipelineFor } from '../statistics/pipeline.js';
import { thingAt } from '../statistics/points.js';
import { labelOf, readingOf, sharesText } from '../statistics/words.js';
import { recordsOf } from '../statistics/rows.js';
import { funnelSql, workingNames } from './funnel-sql.js';
import { readFunnel, type FunnelSettings } from './read-funnel.js';

export const funnel: Analysis<FunnelSettings> = {
  settings: z.object({
    cube: z.string(),
    steps: z
      .array(z.object({ test: z.enum(['none', 'filter', 'segment']), name: z.string().optional() }))
      .min(2),
    skip: z.coerce.number().int().min(0),
    withinHours: z.coerce.number().int().positive().optional(),
  }),
  read: readFunnel,

  async run({ plan, settings }, desk) {
    await noteCoverage(plan, desk);
    const pipe = pipelineFor(desk, workingNames(settings));
    const { sql, keys, stages, narrowed } = funnelSql(pipe, plan, settings);
    const who = thingAt(plan.measures[0]?.member ?? '', desk);
    const y = numberColumn('count', { title: capitalized(pluralize(who)), role: 'figure' });
    const table = withMeanings(await desk.query('Counting each step', sql), [
      ...keys,
      { name: 'step', title: 'Step', role: 'key' },
      y,
      shareColumn('of_first', 'Of the first step'),
      { ...shareColumn('of_previous', 'Of the step before'), isNullBlank: true },
    ]);
    const rows = recordsOf(table);
    const names = stages.map(({ name }) => name);
    const counts = stages.map((_, at) =>
      rows.reduce(
        (sum, row, place) => (place % stages.length === at ? sum + Number(row.count) : sum),
        0,
      ),
    );
    const [entered = 0, finished = 0] = [counts[0], counts.at(-1)];
    if (entered === 0)
      decline(
        'not-in-data',
        `No ${who} that matches reached “${names[0] ?? ''}”.`,
        'Widen the question.',
      );

    const ends = rows.filter((_, place) => (place + 1) % stages.length === 0);
    const rates = ends.map((row) => [labelOf(row, keys), numberOf(row.of_first)] as const);
    const hours = settings.withinHours;
    const window =
      hours && (hours % 24 === 0 ? counted(hours / 24, 'day') : counted(hours, 'hour'));
    return {
      ...table,
      text: `Of ${counted(entered, who)} at “${names[0] ?? ''}”, ${formatCount(finished)} (${percent(finished / entered)}) reached “${names.at(-1) ?? ''}”.${lossText(names, counts)}${sharesText('the share that gets through', rates)}`,
      reading: readingOf(
        { ...narrowed, measures: [{ member: settings.cube, aggregate: 'count' }] },
        desk,
        {
          Metric: `Number of ${pluralize(who)}`,
          Steps: names.join(' → '),
          Method: plan.order
            ? `Each ${who} counts once, taking the steps in order of time${window ? `, within ${window} of first entering` : ''}`
            : `Each ${who} counts at a step if it passed that one and all before`,
          Groups:
            plan.order && keys.length > 0 ? `As they were when each ${who} first entered` : '',
        },
      ),
      chart:
        keys.length > 0
          ? barChart(rates, shareColumn('of_first', `Reached ${names.at(-1) ?? ''}`))
          : barChart(
              names.map((name, at) => [name, counts[at] ?? 0]),
              y,
            ),
      figures: { entered, finished, conversion: finished / entered },
    };
  },
};

function lossText(names: readonly string[], counts: readonly number[]): string {
  const losses = counts.slice(1).map((count, at) => (counts[at] ? 1 - count / counts[at] : 0));
  const worst = Math.max(...losses);
  const at = losses.indexOf(worst);
  return losses.length > 1 && worst > 0
    ? ` The steepest drop is from “${names[at] ?? ''}” to “${names[at + 1] ?? ''}”, which loses ${percent(worst)}.`
    : '';
}

import { numberOf, withMeanings } from '../../../protocol/index.js';
import { inSentence, type MetricQuery, type SourceValue } from '../../../semantic/index.js';
import { likeForLike } from '../../period-coverage.js';
import type { Analysis, Desk, Findings } from '../analysis.js';
import { shifted } from '../periods.js';
import { compiledFindings } from './breakdown.js';
import { CHANGE_ITEMS, changeColumns, changeText } from './change.js';
import { noteCoverage } from './coverage.js';
import { keySql, pipelineFor, shownKeys } from './pipeline.js';
import { readCompare } from './read-compare.js';
import { periodText, readingOf } from './words.js';
import { grainSettings, type GrainSettings } from './settings.js';
import { filledSeries, periodsOf } from './series.js';
import { twoPeriods } from './two-periods.js';
import { within, type Periods } from './whole-periods.js';

const WORKING = 'step value previous change change_pct';

export const compare: Analysis<GrainSettings> = {
  settings: grainSettings,

  read: readCompare,

  async run({ plan, settings }, desk) {
    if (plan.calculations?.length) return asCompiled(plan, desk);
    if (plan.periods?.length === 2) return twoPeriods(plan, desk);
    const shown = await periodsOf(plan, desk, { open: settings.isGrainOpen && 'longest' });
    const periods = withEarlier(shown);
    const pipe = pipelineFor(desk, WORKING);
    const series = filledSeries(pipe, plan, periods, ['value']);
    const value = series.values[0] as SourceValue;
    const parts = keySql(series.keys.filter(({ grain }) => !grain));
    const partition = parts.length > 0 ? `PARTITION BY ${parts.join(', ')} ` : '';
    const lagged = pipe.step(
      'lagged',
      `SELECT *, lag(value) OVER (${partition}ORDER BY step) AS previous`,
      `FROM ${series.name}`,
    );
    const { name, title } = value;
    const { grain } = periods;
    const sql = pipe.finish(
      `SELECT ${keySql(shownKeys(series)).join(', ')}, value AS ${pipe.name(name)},`,
      `  previous AS previous_${grain},`,
      CHANGE_ITEMS,
      `FROM ${lagged}`,
      periods.count > shown.count ? 'WHERE step > 0' : '',
      `ORDER BY ${['step', ...parts].join(', ')}`,
    );
    const table = withMeanings(
      await desk.query(`Comparing each ${grain} with the one before`, sql),
      [...series.keys, ...changeColumns(value, `previous_${grain}`, `previous ${grain}`)],
    );
    const last = periodText(shifted(periods.before, { [grain]: -1 }), grain);
    const latest = parts.length === 0 ? table.rows.at(-1)?.slice(1).map(numberOf) : undefined;
    const [now = null, previous = null, change = null, changePct = null] = latest ?? [];
    return {
      ...table,
      text: latest
        ? `${last}: ${changeText(value, `the ${grain} before`, now, previous)}.`
        : `Each group's ${inSentence(title)} in each ${grain} through ${last}, beside the ${grain} before.`,
      reading: readingOf(within(plan, shown), desk, {
        With: `Change from one ${grain} earlier`,
      }),
      figures: {
        grain,
        n: shown.count,
        ...(latest && { value: now, previous, change, changePct }),
      },
    };
  },
};

/** The first period that is asked for has one before it too, if the data reaches back so far. */
function withEarlier(shown: Periods): Periods {
  const from = shifted(shown.from, { [shown.grain]: -1 });
  return from >= shown.earliest ? { ...shown, from, count: shown.count + 1 } : shown;
}

/** A comparison that the compiler writes itself, as it does for any question. */
async function asCompiled(plan: MetricQuery, desk: Desk): Promise<Findings> {
  const fair = likeForLike(plan, desk.context.clock.today);
  for (const notice of fair.notices) desk.notice(notice);
  await noteCoverage(plan, desk);
  return compiledFindings('Comparing the periods', fair.plan, desk);
}

import { isoDay, nameWords } from '../../../grounding/index.js';
import { quoteText } from '../../../protocol/index.js';
import {
  counted,
  type Grain,
  type MetricQuery,
  type Pipeline,
  type SemanticModel,
  type Source,
} from '../../../semantic/index.js';
import { dimensionAt } from '../../resolver/draft.js';
import type { Desk } from '../analysis.js';
import { decline } from '../declined.js';
import { firstFigure, type Figure } from './figure.js';
import type { Phrase } from './phrase.js';
import { periodText } from './words.js';
import { readExtent, type Extent } from '../extent.js';
import { wholePeriods, within, type Periods } from './whole-periods.js';

const MOST_PERIODS = 20_000;
const ENOUGH_PERIODS = 6;
const CALENDAR_PART = /^(year|quarter|month|week|day)$/;

export function timeOf(plan: MetricQuery) {
  return plan.dimensions.find(({ grain }) => grain);
}

/** True when a period without rows is one in which nothing happened, and not one filtered out. */
export function isSeries(plan: MetricQuery, model: SemanticModel): boolean {
  const [time, ...more] = plan.dimensions.filter(({ grain }) => grain);
  const limitsTime = (plan.filters ?? []).some(({ member }) => {
    const dimension = dimensionAt(model, member);
    return (
      dimension?.type === 'time' || CALENDAR_PART.test(nameWords(dimension?.name ?? '').join())
    );
  });
  const others = (plan.periods ?? []).filter(({ member }) => member !== time?.member);
  return !!time && time.grain !== 'hour' && more.length + others.length === 0 && !limitsTime;
}

/** Reads a figure over time. Where the words give no grain, the plan's only stands in for one. */
export async function readSeries(
  phrase: Phrase,
  texts: readonly (string | undefined)[],
): Promise<(Figure & { isGrainOpen: boolean }) | undefined> {
  const fits = ({ plan }: Figure) => isSeries(plan, phrase.wording.context.knowledge.model);
  const said = await firstFigure(phrase, texts, fits);
  const monthly = texts.map((text) => text && `${text} monthly`);
  const figure = said ?? (await firstFigure(phrase, monthly, fits));
  return figure && { ...figure, isGrainOpen: !said };
}

/** Longest first. A grain finer than the data's own would be mostly gaps. */
function grainsFor({ gap }: Extent, shortest: number): Grain[] {
  const spacing = { month: 31, week: 7, day: shortest };
  const fitting = (['month', 'week', 'day'] as const).filter((grain) => gap <= spacing[grain]);
  return fitting.length > 0 ? fitting : [gap <= 92 ? 'quarter' : 'year'];
}

/**
 * The whole periods of a plan. Where no grain was said, `open` picks the longest that gives
 * enough periods, or the shortest in which the data has no regular gaps.
 */
export async function periodsOf(
  plan: MetricQuery,
  desk: Desk,
  { least = 1, open }: { least?: number; open?: 'longest' | 'shortest' | false } = {},
): Promise<Periods> {
  const { member = '', grain = 'month' } = timeOf(plan) ?? {};
  const extent = await readExtent(member, desk);
  const grains = { longest: grainsFor(extent, 4), shortest: grainsFor(extent, 1).slice(-1) };
  const options = (open ? grains[open] : [grain]).map((each) =>
    wholePeriods(each, extent, plan, desk),
  );
  const periods = (options.find(({ count }) => count >= ENOUGH_PERIODS) ??
    options.at(-1)) as Periods;
  const has = `This covers ${counted(periods.count, `whole ${periods.grain}`)} of data`;
  if (periods.count < least) {
    const cause = `${has}, which is too few. The data runs from ${isoDay(extent.first)} to ${isoDay(extent.last)}.`;
    decline('not-in-data', cause, 'Ask for a longer time or a shorter grain.');
  }
  if (periods.count > MOST_PERIODS)
    decline(
      'not-in-data',
      `${has}, which is too many.`,
      'Ask for a shorter time or a longer grain.',
    );
  for (const start of periods.partial)
    desk.notice(`${periodText(start, periods.grain)} is left out, because it is incomplete.`);
  return periods;
}

/** A CTE that numbers each period from 0, as `step`, beside its first day, as `column`. */
export function calendarStep(pipe: Pipeline, periods: Periods, column: string): string {
  const start = pipe.sql.later(`DATE ${quoteText(periods.from)}`, periods.grain, 'step');
  return pipe.step(
    'calendar',
    `SELECT step, CAST(${start} AS date) AS ${column}`,
    `FROM ${pipe.sql.numbers(0, periods.count - 1, 'step')}`,
  );
}

/** A row for every period and group, and its `step`. A missing amount is 0; an average stays null. */
export function filledSeries(
  pipe: Pipeline,
  plan: MetricQuery,
  periods: Periods,
  as: readonly string[],
): Source {
  const totals = pipe.groups('totals', within(plan, periods), as);
  const time = totals.keys.find(({ grain }) => grain)?.sql ?? '';
  const parts = totals.keys.filter(({ grain }) => !grain).map(({ sql }) => sql);
  const calendar = calendarStep(pipe, periods, time);
  const values = as.map((name, at) =>
    totals.values[at]?.isAmount ? `COALESCE(t.${name}, 0) AS ${name}` : `t.${name}`,
  );
  const name = pipe.step(
    'series',
    `SELECT ${['c.step', `c.${time}`, ...parts.map((part) => `g.${part}`), ...values].join(', ')}`,
    `FROM ${calendar} AS c`,
    parts.length > 0
      ? `CROSS JOIN (SELECT DISTINCT ${parts.join(', ')} FROM ${totals.name}) AS g`
      : '',
    `LEFT JOIN ${totals.name} AS t ON t.${time} = c.${time}`,
    ...parts.map((part) => `  AND t.${part} IS NOT DISTINCT FROM g.${part}`),
  );
  return { ...totals, name };
}

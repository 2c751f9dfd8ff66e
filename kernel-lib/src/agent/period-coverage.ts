import {
  day,
  isoDay,
  lastDayBefore,
  mentionsOf,
  startOf,
  type Clock,
  type DateRange,
  type Grounding,
} from '../grounding/index.js';
import type { Problem } from '../protocol/index.js';
import {
  cubeOf,
  datesText,
  findCube,
  flattened,
  type Dimension,
  type Grain,
  type MetricQuery,
  type Period,
  type SemanticModel,
} from '../semantic/index.js';
import type { AgentContext } from './context.js';
import { dimensionAt } from './resolver/draft.js';
import { numberColumn } from './resolver/period-filters.js';

/** The date that a question most likely goes by. */
export function timeOf(grounding: Grounding, model: SemanticModel): Dimension | undefined {
  const targets = mentionsOf(grounding, 'member').map(({ target }) => target);
  const named = targets.find(
    (target): target is Dimension => target.kind === 'dimension' && target.type === 'time',
  );
  const [implied] = targets.flatMap(
    (target) => dimensionAt(model, findCube(model, cubeOf(target))?.timeDimension) ?? [],
  );
  return named ?? implied;
}

/** The date that a plan goes by or, where it filters on a column of years, that stands beside it. */
export function timeOfPlan(
  plan: MetricQuery,
  range: DateRange | undefined,
  model: SemanticModel,
): Dimension | undefined {
  const { periods, filters } = flattened(plan);
  const own = periods?.[0] ?? plan.dimensions.find(({ grain }) => grain);
  if (own || !range) return dimensionAt(model, own?.member);
  const year = filters
    ?.map(({ member }) => dimensionAt(model, member))
    .find((each) => each?.name.toLowerCase() === 'year');
  const cube = year && findCube(model, year.cube);
  return cube && numberColumn(cube, 'month') && dimensionAt(model, cube.timeDimension);
}

/** Cuts a period that is still under way back to its whole days, so that a comparison is like for like. */
export function likeForLike(
  plan: MetricQuery,
  today: string,
): { plan: MetricQuery; notices: string[] } {
  const isUnderWay = ({ from = '', before }: Period) =>
    from < today && before !== undefined && before > today;
  const compares = plan.calculations?.some(({ kind }) => kind === 'previous');
  if (!compares || !plan.periods?.some(isUnderWay)) return { plan, notices: [] };
  const periods = plan.periods.map((period) =>
    isUnderWay(period) ? { ...period, before: today } : period,
  );
  return {
    plan: { ...plan, periods },
    notices: [
      `The days through ${lastDayBefore(today)} are compared with the same days of the earlier period.`,
    ],
  };
}

export function periodUnderWay({ dimensions }: MetricQuery, { today, calendar }: Clock) {
  const grain = dimensions.find((each) => each.grain && each.grain !== 'hour')?.grain;
  return grain && { grain, start: isoDay(startOf(day(today), grain, calendar)) };
}

/** For data that has ended, where "last month" finds nothing. */
export const todayHint = (last: string, today: string) =>
  last < today ? ` To count dates from the end of the data, connect with --today ${last}.` : '';

/** A period with no data would come out as zero, and an unfinished one as a fall. */
export async function checkCoverage(
  time: Dimension,
  asked: { readonly range?: DateRange; readonly grain?: Grain; readonly compared?: DateRange },
  { knowledge, clock, signal }: AgentContext,
): Promise<{ problem?: Problem; notices: string[] }> {
  const { range, grain, compared } = asked;
  const { today } = clock;
  const data = await knowledge.coverage(time, signal);
  const { from, before } = range ?? {};
  if (data && ((from && from > data.last) || (before && before <= data.first))) {
    const cause = `The period ${datesText({ from, before })} is outside this data, which runs from ${data.first} to ${data.last}.`;
    const remedy = `Ask about dates within it.${todayHint(data.last, today)}`;
    return { problem: { code: 'not-in-data', cause, remedy }, notices: [] };
  }

  const notices: string[] = [];
  const reachesEnd = !data || !before || before > data.last;
  if (from && before && before > today && from <= today) {
    notices.push(
      `The period is incomplete: it runs through ${lastDayBefore(before)}, and today is ${today}.`,
    );
  } else if (data && before && lastDayBefore(before) > data.last && from) {
    notices.push(`The period may be incomplete: the data ends on ${data.last}.`);
  } else if (data && grain && grain !== 'hour' && reachesEnd) {
    const next = isoDay(startOf(day(data.last), grain, clock.calendar).plus({ [grain]: 1 }));
    if (lastDayBefore(next) > data.last || data.last === today)
      notices.push(`The last ${grain} may be incomplete: the data ends on ${data.last}.`);
  }
  const earliest = compared?.from ?? from;
  if (data && earliest && earliest < data.first)
    notices.push(`The period may be incomplete: the data starts on ${data.first}.`);
  const cutsFirst =
    grain && grain !== 'hour' && from && isoDay(startOf(day(from), grain, clock.calendar)) !== from;
  const cutsLast =
    grain &&
    grain !== 'hour' &&
    before &&
    before <= today &&
    isoDay(startOf(day(before), grain, clock.calendar)) !== before;
  if (cutsFirst || cutsLast)
    notices.push(
      `The period cuts through its ${[cutsFirst && 'first', cutsLast && 'last'].filter(Boolean).join(' and ')} ${grain}, which is therefore incomplete.`,
    );
  return { notices };
}

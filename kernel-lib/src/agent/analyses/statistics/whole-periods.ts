import type { DateTime } from 'luxon';
import { day, isoDay, startOf } from '../../../grounding/index.js';
import type { Grain, MetricQuery } from '../../../semantic/index.js';
import type { Desk } from '../analysis.js';
import type { Extent } from '../extent.js';
import { periodsBetween, shifted } from '../periods.js';

/** A run of periods that the data and the question both cover in full. */
export interface Periods {
  readonly grain: Grain;
  readonly from: string;
  readonly before: string;
  readonly count: number;
  /** The first day that the data covers, whatever was asked for. */
  readonly earliest: string;
  /** The first days of the periods at either end that are covered only in part. */
  readonly partial: readonly string[];
}

export function wholePeriods(
  grain: Grain,
  extent: Extent,
  plan: MetricQuery,
  { context: { clock } }: Desk,
): Periods {
  const [first, last] = [isoDay(extent.first), isoDay(extent.last)];
  const [asked] = plan.periods ?? [];
  const start = (date: string) => isoDay(startOf(day(date), grain, clock.calendar));
  const next = (date: string) => shifted(start(date), { [grain]: 1 });
  const latest = (...dates: (string | undefined)[]) => dates.filter(Boolean).sort().at(-1) ?? '';
  const earliest = (...dates: (string | undefined)[]) => dates.filter(Boolean).sort()[0] ?? '';
  // A few hours are little of a month.
  const isShort = grain === 'day' || grain === 'week';
  const dayOf = (moment: DateTime, isUp: boolean) =>
    isoDay(isUp ? moment.minus(1).plus({ days: 1 }) : moment);
  const covered = latest(start(first), dayOf(extent.from, isShort));
  const begins = latest(asked?.from, covered);
  const ends = earliest(
    asked?.before,
    next(last),
    dayOf(extent.before, !isShort),
    first <= clock.today ? clock.today : undefined,
  );
  const from = start(begins) === begins ? begins : next(begins);
  const before = start(ends);
  const goesOn = before < earliest(asked?.before, shifted(last, { day: 1 }));
  const partial = [...(from > begins ? [start(begins)] : []), ...(goesOn ? [before] : [])];
  const count = Math.max(0, periodsBetween(day(from), day(before), grain));
  return {
    grain,
    from,
    before,
    count,
    earliest: covered,
    partial: begins < ends || goesOn ? [...new Set(partial)] : [],
  };
}

/** The plan for just these periods. */
export function within(plan: MetricQuery, { grain, from, before }: Periods): MetricQuery {
  const dimensions = plan.dimensions.map((each) => (each.grain ? { ...each, grain } : each));
  const member = dimensions.find((each) => each.grain)?.member ?? '';
  return { ...plan, dimensions, periods: [{ member, from, before }] };
}

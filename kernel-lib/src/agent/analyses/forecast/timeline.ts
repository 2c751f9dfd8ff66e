import { DateTime } from 'luxon';
import { FEWEST_VALUES } from '../../../analysis/index.js';
import { day, isoDay, type Clock } from '../../../grounding/index.js';
import { counted, type Grain, type Period } from '../../../semantic/index.js';
import { decline } from '../declined.js';
import { isSeries, type Extent } from '../extent.js';
import { grainOf, stretchOf } from './horizon.js';
import { isFiner, later, periodOf, periodsBetween } from '../periods.js';
import type { Settings } from './settings.js';

/** In periods: the default horizon, the most history used, and the age at which data is old. */
const LENGTHS: Readonly<Record<Grain, { horizon: number; history: number; old: number }>> = {
  hour: { horizon: 24, history: 1344, old: 48 },
  day: { horizon: 14, history: 1096, old: 31 },
  week: { horizon: 8, history: 313, old: 8 },
  month: { horizon: 6, history: 360, old: 3 },
  quarter: { horizon: 4, history: 200, old: 2 },
  year: { horizon: 3, history: 200, old: 2 },
};
const MOST_AHEAD = 400;

/** The periods of the history, and those after it up to the last that is asked for. */
export interface Timeline {
  readonly grain: Grain;
  readonly starts: readonly DateTime[];
  /** Places in `starts`: the first period after the history, and the first that was asked for. */
  readonly origin: number;
  readonly firstAsked: number;
  readonly isNamed: boolean;
  /** True when the horizon counts from the end of the data, because that is long past. */
  readonly isOld: boolean;
  /** True when the data stops a few periods short of today. */
  readonly isBehind: boolean;
  /** The incomplete periods that have rows, and are left out of the history. */
  readonly leftOut: readonly DateTime[];
  /** True when the horizon starts or ends inside a period. */
  readonly isCut: boolean;
}

function chooseGrain({ grain, horizon }: Settings, extent: Extent, clock: Clock): Grain {
  const { spacing, from, before } = extent;
  const implied = horizon ? grainOf(horizon, clock) : undefined;
  const asked =
    grain ?? (/^next \d/.test(horizon ?? '') && implied !== 'month' ? implied : undefined);
  if (asked && isFiner(asked, spacing)) {
    const cause = `This data has one date for each ${spacing}, so it cannot be forecast by ${asked}.`;
    decline('cannot-compile', cause, `Ask for a forecast by ${spacing}.`);
  }
  if (asked) return asked;
  const has = (each: Grain, least: number) => periodsBetween(from, before, each) > least;
  // Where the words leave it open, a short history is cut finer.
  const choice = (['month', 'week'] as const)
    .filter((each) => !implied || !isFiner(implied, each))
    .find((each) => (implied ? each === implied && has(each, FEWEST_VALUES) : has(each, 12)));
  const chosen = (implied || !isSeries(extent) ? choice : undefined) ?? 'day';
  return isFiner(chosen, spacing) ? spacing : chosen;
}

export function layOut(settings: Settings, extent: Extent, clock: Clock, only?: Period): Timeline {
  const grain = chooseGrain(settings, extent, clock);
  const lengths = LENGTHS[grain];
  const floor = (date: DateTime) => periodOf(date, grain, clock);
  const today = day(clock.today);
  // The hours of today are over as far as the data goes; today itself is not.
  const known = grain === 'hour' ? extent.before : DateTime.min(extent.before, today);
  const end = floor(only?.before ? DateTime.min(known, day(only.before)) : known);
  const from = only?.from ? DateTime.max(extent.from, day(only.from)) : extent.from;
  const start = DateTime.max(
    later(floor(from.minus(1)), grain),
    later(end, grain, -lengths.history),
  );
  const origin = Math.max(0, periodsBetween(start, end, grain));
  if (origin < FEWEST_VALUES) tooShort(origin, grain, extent);

  const age = periodsBetween(floor(known), today, grain);
  const isOld = age > lengths.old;
  const horizon = settings.horizon ?? `next ${Math.min(lengths.horizon, origin)} ${grain}s`;
  const dataEnd = isSeries(extent) ? periodOf(known, extent.spacing, clock) : known;
  // Seen from a table's last day, "next month" is the first that it lacks.
  const lookout = /^(next \D|tomorrow)/.test(horizon) ? extent.last : dataEnd;
  const now = isOld ? lookout : DateTime.max(today, known);
  // With no horizon named, the forecast simply carries the history on.
  const asked = stretchOf(horizon, grain, settings.horizon ? now : end, clock);
  const placeOf = (date: DateTime) => periodsBetween(start, date, grain);
  const count = placeOf(asked.before.minus(1)) + 1;
  if (count <= origin) {
    const cause = `“${horizon}” ends on ${isoDay(asked.before.minus(1))}, which the data already covers.`;
    decline('usage', cause, 'Ask for its figures with %ask, or name a later period.');
  }
  const most = Math.min(origin, MOST_AHEAD);
  if (!(count - origin <= most)) {
    const limit =
      most === origin ? 'as far as its history is long' : `at most ${MOST_AHEAD} periods`;
    const cause = `A forecast reaches ${limit}: here, ${counted(most, grain)} from ${isoDay(end)}. “${horizon}” goes further.`;
    decline('too-large', cause, 'Ask for a nearer horizon, or for longer periods.');
  }
  const edges = [extent.first, extent.last].map(floor);
  return {
    grain,
    starts: Array.from({ length: count }, (_, at) => later(start, grain, at)),
    origin,
    firstAsked: asked.from ? placeOf(asked.from) : origin,
    isNamed: asked.isNamed ?? false,
    isOld,
    isBehind: age > 0 && !isOld,
    leftOut: edges.filter(
      (edge) => [-1, origin].includes(placeOf(edge)) && edge < from !== edge >= end,
    ),
    isCut: [asked.from ?? end, asked.before].some(
      (edge) => asked.isNamed && +floor(edge) !== +edge,
    ),
  };
}

export function tooShort(count: number, grain: Grain, { spacing }: Extent): never {
  const cause = `A forecast needs at least ${FEWEST_VALUES} complete ${grain}s of history, and this has ${count}.`;
  const finer = isFiner(spacing, grain) ? 'Forecast by a shorter period, or load' : 'Load';
  return decline('not-in-data', cause, `${finer} more history.`);
}

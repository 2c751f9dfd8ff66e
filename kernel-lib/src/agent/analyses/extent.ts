import type { DateTime } from 'luxon';
import { percentile } from '../../analysis/index.js';
import type { Grain, SemanticModel } from '../../semantic/index.js';
import type { Desk } from './analysis.js';
import { decline } from './declined.js';
import { DAYS_OF, instantOf, isFiner, later } from './periods.js';

/** When a table has rows, whatever the question filters on. */
export interface Extent {
  /** The finest grain that its dates tell apart. From a week up, each row stands for a period. */
  readonly spacing: Grain;
  /** The days that have rows. */
  readonly days: readonly DateTime[];
  readonly first: DateTime;
  readonly last: DateTime;
  /** The days from one such day to the next, nine times in ten at most: 31 in monthly data. */
  readonly gap: number;
  /** No row is missing from this moment up to `before`, to judge by the table's rhythm. */
  readonly from: DateTime;
  readonly before: DateTime;
}

interface Day {
  readonly date: DateTime;
  readonly earliest: DateTime;
  readonly latest: DateTime;
}

const DAY_MS = 86_400_000;
const DAYS_COMPARED = 14;

const daysApart = (one: Day, other: Day) => Math.abs(+one.date - +other.date) / DAY_MS;

export const isSeries = ({ spacing }: Extent) => isFiner('day', spacing);

interface Options {
  /** Only days with a value in this column, or a row in this cube, have data. */
  readonly counted?: string;
  readonly upToToday?: boolean;
  readonly model?: SemanticModel;
}

export async function readExtent(
  time: string,
  desk: Desk,
  { counted = time, upToToday, model }: Options = {},
): Promise<Extent> {
  const { today } = desk.context.clock;
  const { rows } = await desk.query(
    'Finding the days that have data',
    {
      measures: [
        { member: counted, aggregate: 'count' },
        { member: time, aggregate: 'min' },
        { member: time, aggregate: 'max' },
      ],
      dimensions: [{ member: time, grain: 'day' }],
    },
    { model },
  );
  const days = rows.flatMap(([cell, count, ...times]): Day[] => {
    const [date, earliest, latest] = [cell, ...times].map(instantOf);
    const isPast = !upToToday || (typeof cell === 'string' && cell <= today);
    return date && earliest && latest && isPast && Number(count) > 0
      ? [{ date, earliest, latest }]
      : [];
  });
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last) {
    const cause = `This data has no rows ${upToToday ? `dated ${today} or earlier` : 'with a date'}, so there is no history.`;
    const remedy = 'Check the data’s dates, and the day that counts as today.';
    decline('not-in-data', cause, remedy);
  }
  const gaps = days
    .slice(1)
    .map((each, at) => daysApart(each, days[at] ?? each))
    .sort((a, b) => a - b);
  const spacing = spacingOf(days, gaps);
  const gap = gaps[Math.round(0.9 * (gaps.length - 1))] ?? 1;
  const known = {
    spacing,
    gap,
    days: days.map(({ date }) => date),
    first: first.date,
    last: last.date,
  };
  if (isFiner('day', spacing)) {
    const from = later(later(first.date, spacing, -1), 'day');
    return { ...known, from, before: later(last.date, spacing) };
  }
  const from = isCutShort(days, ({ date, earliest }) => +date - +earliest)
    ? first.earliest
    : later(first.date, 'day', 1 - usualGap(days));
  const backwards = days.toReversed();
  // A reading on the hour stands for that hour.
  const isOnTheHour = days.every(({ latest }) => latest.minute + latest.second === 0);
  const cut = later(last.latest, 'hour', Number(isOnTheHour));
  const isCut = isCutShort(backwards, ({ date, latest }) => +latest - +date);
  const before = isCut ? cut : later(last.date, 'day', usualGap(backwards));
  return { ...known, from, before };
}

function spacingOf(days: readonly Day[], gaps: number[]): Grain {
  const usual = percentile(gaps, 0.5) ?? 0;
  const regular = (['year', 'quarter', 'month', 'week'] as const).find((grain) => {
    const [least, most] = DAYS_OF[grain];
    return gaps.every((gap) => gap >= least) && usual >= least && usual <= most;
  });
  const hasTimes = days.some(({ earliest, latest }) => +earliest !== +latest);
  return regular ?? (hasTimes ? 'hour' : 'day');
}

/**
 * The days that would pass between the first of these and one more beyond it, as they do beyond the
 * same weekday elsewhere: in a table of working days, a week that ends on Friday is whole.
 */
function usualGap(days: readonly Day[]): number {
  const near = days.slice(0, 8 * DAYS_COMPARED);
  const gaps = near.flatMap((each, at) => {
    const beyond = near[at - 1];
    return beyond && each.date.weekday === days[0]?.date.weekday ? daysApart(each, beyond) : [];
  });
  return percentile(gaps, 0.5) ?? 1;
}

/** True when the first of these days stops an hour or more short of all the days next to it. */
function isCutShort([edge, ...others]: readonly Day[], reach: (day: Day) => number): boolean {
  const usual = others.slice(0, DAYS_COMPARED).map(reach);
  return !!edge && usual.length > 0 && Math.min(...usual) - reach(edge) >= DAY_MS / 24;
}

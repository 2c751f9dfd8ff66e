import type { DateTime } from 'luxon';
import { day, daysIn, GRAINS, isoDay, startOf, type Clock } from '../../grounding/index.js';
import type { Cell } from '../../protocol/index.js';
import type { Grain } from '../../semantic/index.js';

/** A date or timestamp cell by the clock time as written, which is that of the project's zone. */
export function instantOf(cell: Cell | undefined): DateTime | undefined {
  const written =
    typeof cell === 'string' && /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d:\d\d)?(?!.*BC)/.exec(cell);
  return written ? day(written[0].replace(' ', 'T')) : undefined;
}

/** A period's start, as a cell. */
export function cellOf(start: DateTime, grain: Grain): string {
  return grain === 'hour' ? start.toFormat("yyyy-MM-dd'T'HH:mm:ss") : isoDay(start);
}

/** The start of the period that holds a moment. */
export function periodOf(moment: DateTime, grain: Grain, { calendar }: Clock): DateTime {
  return startOf(grain === 'hour' ? moment : moment.startOf('day'), grain, calendar);
}

export const later = (date: DateTime, grain: Grain, count = 1) => date.plus({ [grain]: count });

/** How many periods after `from`, which starts one, is the period that holds `to`. */
export function periodsBetween(from: DateTime, to: DateTime, grain: Grain): number {
  return Math.floor(to.diff(from, grain).as(grain));
}

export const isFiner = (one: Grain, other: Grain) => GRAINS.indexOf(one) < GRAINS.indexOf(other);

export const shifted = (date: string, by: Partial<Record<Grain, number>>) =>
  isoDay(day(date).plus(by));

/**
 * The day that lies as far into a window as `date` does into the one that starts at `from`. Windows
 * of whole months go by the calendar, so that a leap day does not move it.
 */
export function sameDayIn(window: { from: string; before?: string }, from: string, date: string) {
  const areMonths = [window.from, from].every((start) => start.endsWith('-01'));
  const month = areMonths ? periodsBetween(day(from), day(date), 'month') : 0;
  const days = daysIn({ from: shifted(from, { month }), before: date });
  const limits = [window.before, areMonths && shifted(window.from, { month: month + 1 })];
  return limits.reduce<string>(
    (earliest, limit) => (limit && limit < earliest ? limit : earliest),
    shifted(window.from, { month, day: days }),
  );
}

/** The least and the most days in a period. */
export const DAYS_OF = {
  day: [1, 1],
  week: [7, 7],
  month: [28, 31],
  quarter: [89, 92],
  year: [365, 366],
} as const;

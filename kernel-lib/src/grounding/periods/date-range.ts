import { DateTime } from 'luxon';
import type { Calendar, Grain } from '../../semantic/index.js';

export interface Clock {
  /** As YYYY-MM-DD, in the project's time zone. */
  readonly today: string;
  readonly calendar: Calendar;
}

/** ISO dates; `from` is included and `before` is not. */
export interface DateRange {
  readonly from?: string;
  readonly before?: string;
  /** The words that name it, from which it can be worked out again on another day. */
  readonly phrase: string;
  /** Steps back from what the phrase names, as a follow-up's "the previous year" takes. */
  readonly back?: readonly Grain[];
  /** True for "March" or "Q3" with no year. */
  readonly yearless?: boolean;
}

/** A range with both ends. */
export interface Window {
  readonly from: string;
  readonly before: string;
}

export function day(iso: string): DateTime {
  return DateTime.fromISO(iso, { zone: 'utc', locale: 'en-US' });
}

export function isoDay(date: DateTime): string {
  return date.toISODate() ?? '';
}

export function lastDayBefore(before: string): string {
  return isoDay(day(before).minus({ days: 1 }));
}

/** Infinity for a range with an open end. */
export function daysIn({ from, before }: Partial<Window>): number {
  return from && before ? day(before).diff(day(from), 'days').days : Infinity;
}

export function startOf(date: DateTime, grain: Grain, calendar: Calendar): DateTime {
  if (grain === 'week') return date.minus({ days: (date.weekday - calendar.weekStart + 7) % 7 });
  if (grain !== 'quarter' && grain !== 'year') return date.startOf(grain);
  const months = calendar.fiscalYearStart - 1;
  return date.startOf('month').minus({ months }).startOf(grain).plus({ months });
}

export function stepBack(range: DateRange, grain: Grain): DateRange {
  const earlier = (date?: string) => date && isoDay(day(date).minus({ [grain]: 1 }));
  // The last day moves, rather than the end, unless the range is whole months: they differ in length.
  const before =
    range.before === undefined || range.before.endsWith('-01')
      ? earlier(range.before)
      : isoDay(
          day(lastDayBefore(range.before))
            .minus({ [grain]: 1 })
            .plus({ days: 1 }),
        );
  return { ...range, from: earlier(range.from), before, back: [...(range.back ?? []), grain] };
}

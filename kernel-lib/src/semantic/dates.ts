import type { Grain, Period } from './metric-query.js';

export interface Span {
  readonly count: number;
  readonly unit: 'hour' | 'day' | 'month' | 'year';
}

const SPANS: Readonly<Record<Grain, Span>> = {
  hour: { count: 1, unit: 'hour' },
  day: { count: 1, unit: 'day' },
  week: { count: 7, unit: 'day' },
  month: { count: 1, unit: 'month' },
  quarter: { count: 3, unit: 'month' },
  year: { count: 1, unit: 'year' },
};

export function isGrain(grain: string): boolean {
  return Object.hasOwn(SPANS, grain);
}

export function spanOf(grain: Grain, times = 1): Span {
  return { count: SPANS[grain].count * times, unit: SPANS[grain].unit };
}

export function isIsoDate(value: unknown): value is string {
  if (typeof value !== 'string' || !/^\d{4}-\d\d-\d\d$/.test(value)) return false;
  const date = new Date(value);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(value);
}

/**
 * The ISO date one span earlier, with a time if that is not midnight. A day that the earlier month
 * lacks becomes its last day or, for the excluded end of a period, the day after.
 */
export function earlier(isoDate: string, { count, unit }: Span, edge?: 'end'): string {
  const date = new Date(isoDate);
  if (unit === 'hour' || unit === 'day') {
    date.setUTCHours(-count * (unit === 'day' ? 24 : 1));
  } else {
    const day = date.getUTCDate();
    date.setUTCMonth(date.getUTCMonth() - count * (unit === 'year' ? 12 : 1));
    if (date.getUTCDate() !== day) date.setUTCDate(edge === 'end' ? 1 : 0);
  }
  return date.toISOString().slice(0, 19).replace('T00:00:00', '').replace('T', ' ');
}

export function addDays(isoDate: string, days: number): string {
  return earlier(isoDate, spanOf('day', -days));
}

/** A period by its first and last day. */
export function datesText({ from, before }: Pick<Period, 'from' | 'before'>): string {
  const last = isIsoDate(before) ? addDays(before, -1) : undefined;
  if (from && last) return from === last ? from : `${from} to ${last}`;
  return from ? `from ${from}` : last ? `through ${last}` : 'any date';
}

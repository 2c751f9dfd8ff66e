import { day, lastDayBefore, type DateRange, type Mention } from '../../grounding/index.js';
import type { Comparison } from './comparison.js';
import { dropped, type Mismatch } from './facts.js';
import { couldBeSpeltInParts, keepsTo } from './period-fit.js';

/** Each period of the question must be in the query, to the day. */
export function* droppedPeriods(both: Comparison): Generator<Mismatch> {
  const reminders = redundantExclusions(both).map(({ period }) => period);
  for (const period of both.meant('period')) {
    const { range } = period;
    if (reminders.includes(period) || keepsTo(range, both.facts)) continue;
    const dates = [range.from && `from ${range.from}`, range.before && `before ${range.before}`];
    yield dropped(
      `The query does not keep to ${both.quote(period)}, which is ${dates.filter(Boolean).join(' and ')}.`,
      !couldBeSpeltInParts(range, both.facts),
    );
  }
}

/** "The last 3 months, excluding this month" excludes what the first period never held. */
export function redundantExclusions(both: Comparison) {
  const endsBefore = ({ range }: Mention<'period'>, { range: later }: Mention<'period'>) =>
    range.before !== undefined && later.from !== undefined && range.before <= later.from;
  const periods = both.said('period');
  return both.said('not').flatMap((negation) => {
    const period = periods.find(({ from }) => from >= negation.to && from <= negation.to + 2);
    const isRedundant = period && periods.some((other) => endsBefore(other, period));
    return isRedundant ? [{ negation, period }] : [];
  });
}

/** The dates, years and month numbers by which SQL can spell a period. */
export function spellingsOf({ from, before }: DateRange): string[] {
  const dates = [from, before].flatMap((date) => (date ? [date, lastDayBefore(date)] : []));
  return dates.flatMap((date) => [
    date,
    date.slice(0, 7),
    date.slice(0, 4),
    ...[day(date).month, day(date).day, day(date).quarter].map(String),
  ]);
}

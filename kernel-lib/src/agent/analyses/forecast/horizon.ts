import { DateTime } from 'luxon';
import { day, GRAINS, isoDay, readPeriod, type Clock } from '../../../grounding/index.js';
import type { Grain } from '../../../semantic/index.js';
import { decline } from '../declined.js';
import { later, periodOf } from '../periods.js';

const COUNTED = /^(next|in) (\S+) ([a-z]+)s$/;
const MOST_COUNTED = 100_000;

/** The stretch of time that a horizon names. Without `from`, it starts where the history ends. */
interface Stretch {
  readonly from?: DateTime;
  readonly before: DateTime;
  /** True for a period with a name, whose total is of interest whether or not it has begun. */
  readonly isNamed?: boolean;
}

/** What a period's name means when one looks ahead: "June" is the next one that is not over. */
export function namedRange(phrase: string, clock: Clock): Partial<Stretch> | undefined {
  const today = day(clock.today);
  if (phrase === 'tomorrow') return { from: later(today, 'day'), before: later(today, 'day', 2) };
  const dated = phrase.replace(/(?<=\w (?:of )?)next year$/, String(today.year + 1));
  const isNext = /^next (?!(fiscal )?(day|week|month|quarter|year)$)/.test(dated);
  const range = readPeriod(isNext ? dated.slice('next '.length) : dated, clock);
  if (!range) return undefined;
  const [from, before] = [range.from, range.before].map((date) => (date ? day(date) : undefined));
  const edge = isNext ? from : before;
  const years = Number(range.yearless === true && edge !== undefined && edge <= today);
  return { from: from?.plus({ years }), before: before?.plus({ years }) };
}

/** The grain that a horizon's words suggest. Quarters and years are better forecast by the month. */
export function grainOf(horizon: string, clock: Clock): Grain | undefined {
  const unit = COUNTED.exec(horizon)?.[3];
  if (unit) return unit === 'year' ? 'month' : GRAINS.find((grain) => grain === unit);
  const { from, before } = namedRange(horizon.replace(/^until /, ''), clock) ?? {};
  if (!from || !before) return undefined;
  const fits = (grain: Grain) =>
    [from, before].every((edge) => +periodOf(edge, grain, clock) === +edge);
  return (['month', 'week'] as const).find(fits) ?? 'day';
}

/**
 * Dates a horizon, counting from the moment `now`. "The next 8 weeks" are the eight whole weeks that
 * best cover the 56 days to come: they start with the week under way until half of it has passed.
 */
export function stretchOf(horizon: string, grain: Grain, now: DateTime, clock: Clock): Stretch {
  const [, form, digits = '', said] = COUNTED.exec(horizon) ?? [];
  if (form) {
    const [count, unit] = [Number(digits), GRAINS.find((each) => each === said) ?? grain];
    if (!Number.isInteger(count) || count < 1)
      decline(
        'usage',
        `A forecast cannot be for ${digits} ${unit}s.`,
        'Give a whole number from 1 up.',
      );
    const reach = Math.min(count, MOST_COUNTED);
    const then = later(now, unit, reach);
    if (form === 'in') return { from: then, before: then.plus(1) };
    const nearestEdge = (moment: DateTime) => {
      const start = periodOf(moment, grain, clock);
      const end = later(start, grain);
      return +moment - +start <= +end - +moment ? start : end;
    };
    const from = nearestEdge(now);
    return {
      from,
      before: DateTime.max(nearestEdge(later(from, unit, reach)), later(from, grain)),
    };
  }
  const name = horizon.replace(/^until /, '');
  const { from, before } = namedRange(name, { ...clock, today: isoDay(now) }) ?? {};
  if (!before)
    decline('usage', `“${horizon}” is not a horizon.`, 'Ask for one such as “the next 8 weeks”.');
  return name === horizon ? { from, before, isNamed: true } : { before };
}

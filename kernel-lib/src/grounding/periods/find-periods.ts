import { GRAINS } from '../keyword-table.js';
import { spansOf, type Mention } from '../mention.js';
import { numberIn } from '../numbers.js';
import type { Word } from '../words.js';
import { day, isoDay, stepBack, type Clock, type DateRange } from './date-range.js';
import { namedPeriod } from './named-period.js';

const OPEN = /^(since|after|before|prior to|until|till|through|up to) (.+)$/;
const START_OF = /^the (?:start|beginning) of (the (?=\w+$))?/;
const MOVING = /^(comes?|came|coming|go(es|ne|ing)?|went|push(es|ed)?|put|gets?|got|passed)$/;
const FROM_ON =
  /^(?:on|in) or after (.+)$|^(?:from )?(.+) (?:(?:or|and) (?:after|later)|onwards?)$/;
const UP_TO = /^(?:on|in) or before (.+)$|^(.+) (?:or|and) (?:before|earlier)$/;
const DEADLINE = /^(?:by|as of|as at|no later than) (?:(?:the )?end of )?(.+)$/;
/** After any other word the period describes it, as in "by 2025 revenue". */
const AFTER_DEADLINE =
  /^(|\P{L}+|by|per|for|in|at|from|with|and|or|how|what|which|who|were|was|had|have|did)$/u;
const CHANGING = /^((in|de)creas|grew|grow|r[io]se|f[ae]ll|drop|up$|down$|divid|multipl|exceed)/;
const WITH_TODAY = /^(.+?) (?:, )?(?:including|inclusive of) today$/;
/** What "the last 6 months" says anyway. */
const WHOLE_ONES =
  /^((?:the )?(?:last|previous|prior) \d+ (day|week|month|quarter|year)s) (?:, )?(?:not including|not counting|excluding) (?:the current|this) \2$/;
const CLOSED = [/^between (.+?) and (.+)$/, /^(?:from )?(.+?) (?:to|through|until|till) (.+)$/];
const EARLIER =
  /^(?:the )?(?:(?:previous|prior|preceding) (\w+)|(\w+) before(?: that)?|(?:a|1) (\w+) earlier|same (?:period|time|month|quarter) (?:last|the previous) (year))$/;

/** The dates that a phrase names on a given day. */
export function readPeriod(phrase: string, clock: Clock): DateRange | undefined {
  const today = day(clock.today);
  const named = (part = '', asOf = today) => namedPeriod(part, asOf, clock.calendar);
  // "Over the last year" is a period; "over 2000" is not.
  const whole = named(phrase.replace(/^over (?=\D)/, '').replace(WHOLE_ONES, '$1'));
  if (whole)
    return {
      phrase,
      from: isoDay(whole.from),
      before: isoDay(whole.before),
      yearless: whole.yearless,
    };

  const namedIn = (pattern: RegExp) => named(pattern.exec(phrase)?.slice(1).find(Boolean));
  const [onward, recent] = [FROM_ON, WITH_TODAY].map(namedIn);
  const upTo = namedIn(UP_TO) ?? namedIn(DEADLINE);
  if (onward) return { phrase, yearless: onward.yearless, from: isoDay(onward.from) };
  if (upTo) return { phrase, yearless: upTo.yearless, before: isoDay(upTo.before) };
  if (recent?.before.equals(today) && phrase.includes('days')) {
    return {
      phrase,
      from: isoDay(recent.from.plus({ days: 1 })),
      before: isoDay(today.plus({ days: 1 })),
    };
  }

  const [, side, rest] = OPEN.exec(phrase) ?? [];
  const edge =
    side &&
    named(
      side === 'since' ? rest?.replace(START_OF, (_, the?: string) => (the ? 'this ' : '')) : rest,
    );
  if (edge) {
    const { yearless } = edge;
    if (side === 'since')
      return { phrase, yearless, from: isoDay(edge.from), before: isoDay(today.plus({ days: 1 })) };
    if (side === 'after') return { phrase, yearless, from: isoDay(edge.before) };
    return {
      phrase,
      yearless,
      before: isoDay(/before|prior/.test(side) ? edge.from : edge.before),
    };
  }

  for (const pattern of CLOSED) {
    const [, first, last] = pattern.exec(phrase) ?? [];
    const [start, end] = [named(first), named(last)];
    if (!start || !end) continue;
    // In "January to March 2025" the year belongs to both.
    const from = (start.yearless ? named(first, end.before.minus({ days: 1 })) : start)?.from;
    if (from && from < end.before) {
      return {
        phrase,
        from: isoDay(from),
        before: isoDay(end.before),
        yearless: start.yearless && end.yearless,
      };
    }
  }
  return undefined;
}

/** The step back that words such as "the previous year" take from a period already spoken of. */
export function stepBackIn(phrase: string) {
  const unit = EARLIER.exec(phrase)?.slice(1).find(Boolean);
  return GRAINS.find((grain) => grain === unit && grain !== 'hour');
}

/** `earlier` is the period of the question that this one follows up. */
export function findPeriods(words: readonly Word[], clock: Clock, earlier?: DateRange): Mention[] {
  const said = words.map((word) =>
    /^\p{L}/u.test(word.folded) ? String(numberIn(word) ?? word.folded) : word.folded,
  );
  const found = [...spansOf(words, 11)].flatMap((span) => {
    const phrase = said.slice(span.from, span.to).join(' ');
    if (phrase === 'may' && !/^(in|for|of|during|about|and|or|vs)$/.test(said[span.from - 1] ?? ''))
      return [];
    // What "came through last week" came then, and not up to then.
    if (said[span.from] === 'through' && MOVING.test(said[span.from - 1] ?? '')) return [];
    const isOtherBy =
      said[span.from] === 'by' &&
      (!AFTER_DEADLINE.test(said[span.to] ?? '') ||
        /^\d+$/.test(said[span.to] ?? '') ||
        CHANGING.test(said[span.from - 1] ?? ''));
    if (isOtherBy) return [];
    const step = stepBackIn(phrase);
    const range = earlier && step ? stepBack(earlier, step) : readPeriod(phrase, clock);
    return range ? [{ kind: 'period', range, ...span } as const] : [];
  });
  // "By June" does not also offer June alone.
  const deadlines = found.filter(({ range }) => !range.from && DEADLINE.test(range.phrase));
  return found.filter((it) => !deadlines.some(({ from, to }) => it.from > from && it.to <= to));
}

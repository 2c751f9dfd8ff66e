import {
  day,
  lastDayBefore,
  typedText,
  type DateRange,
  type Mention,
} from '../../grounding/index.js';
import { keyOf, type Comparison } from './comparison.js';
import type { Mismatch, Test } from './facts.js';
import { goesAgainst } from '../direction.js';

const SYMBOLS: Readonly<Record<string, string>> = {
  gt: '>',
  gte: '>=',
  lt: '<',
  lte: '<=',
  in: '=',
};
const OPPOSITES: Readonly<Record<string, string>> = { '>': '<=', '>=': '<', '<': '>=', '<=': '>' };

const dropped = (text: string, firm = true): Mismatch => ({ kind: 'dropped', text, firm });

/** Each value, number and date of the question must be in the query. */
export function droppedValues(both: Comparison): Mismatch[] {
  return [...values(both), ...numbers(both), ...periods(both)];
}

function* values(both: Comparison): Generator<Mismatch> {
  const texts = both.facts.literals.map(({ value }) => keyOf(value));
  for (const span of both.said('value', 'quoted')) {
    if (both.at(span, 'number', 'period').length > 0) continue;
    const typed = keyOf(typedText(both.grounding, span));
    const candidates = both.at(span, 'value');
    const forms = [typed, ...candidates.flatMap(({ stored }) => stored.map(keyOf))];
    const test = both.facts.tests.find(({ literals }) =>
      literals.some(({ value }) => forms.includes(keyOf(value))),
    );
    const column = test?.columns[0]?.name;
    if (column && goesAgainst(both.word(span.from - 1), column)) {
      yield dropped(
        `The question says ${both.quote({ from: span.from - 1, to: span.to })}, but the query looks for it in ${column}.`,
      );
    }
    if (texts.some((text) => forms.includes(text) || (typed.length > 2 && text.includes(typed))))
      continue;
    const isQuoted = both.at(span, 'quoted').length > 0;
    const isName =
      both.at(span, 'member').some(({ target }) => both.uses(target)) ||
      (span.to - span.from === 1 && both.echoes(span.from));
    if (isQuoted || !isName) yield dropped(`The query does not filter on ${both.quote(span)}.`);
  }
}

function* numbers(both: Comparison): Generator<Mismatch> {
  const { literals, limits, offsets, tests } = both.facts;
  const inQuery = [
    ...literals.flatMap(({ value }) => value.match(/-?\d*\.?\d+(e[+-]?\d+)?/gi) ?? []).map(Number),
    ...limits,
    ...offsets,
  ];
  const asked = both.meant('number');
  const isSpare = (value: number) => !asked.some((number) => number.value === value);
  const spare = tests.some(({ literals: all }) =>
    all.some(({ type, value }) => type === 'number' && isSpare(Number(value))),
  );
  for (const number of asked) {
    const { value } = number;
    const comparison = [
      ...both.said('compare').filter(({ to }) => to === number.from),
      ...both.said('bound').filter(({ from }) => from === number.to),
    ][0];
    const wanted = comparison && SYMBOLS[comparison.operator];
    const test = tests.find((each) =>
      each.literals.some((literal) => Number(literal.value) === value),
    );
    if (wanted && test && !compares(test, wanted, both)) {
      const span = {
        from: Math.min(comparison.from, number.from),
        to: Math.max(comparison.to, number.to),
      };
      yield dropped(
        `${both.quote(span)} means ${wanted} ${value}, but the query compares otherwise.`,
      );
    }
    const isPercent = both
      .said('unit')
      .some(({ from, of }) => from === number.to && of === 'percent');
    if (inQuery.includes(value) || (isPercent && inQuery.includes(Number(`${value}e-2`)))) continue;
    // "The one with" and "at least one" need no number.
    if (value === 1 && (wanted === '>=' || (!wanted && both.word(number.from) === 'one'))) continue;
    if (both.at(number, 'period').length === 0)
      yield dropped(`The query leaves out the number ${both.quote(number)}.`, !spare);
  }
}

function compares({ operator, negated }: Test, wanted: string, both: Comparison): boolean {
  if (!(operator in OPPOSITES) && operator !== '=') return true;
  // "Not above 5" may be written either way round.
  if (both.said('not').length > 0) return operator === wanted || OPPOSITES[operator] === wanted;
  return (negated ? OPPOSITES[operator] : operator) === wanted;
}

/** The dates, years and month numbers by which SQL can spell a period. */
export function spellingsOf({ from, before }: DateRange): string[] {
  const dates = [
    from ?? [],
    from ? lastDayBefore(from) : [],
    before ? [before, lastDayBefore(before)] : [],
  ].flat();
  return dates.flatMap((date) => [
    date,
    date.slice(0, 7),
    date.slice(0, 4),
    ...[day(date).month, day(date).day, day(date).quarter].map(String),
  ]);
}

function* periods(both: Comparison): Generator<Mismatch> {
  for (const period of both.meant('period')) {
    const { from, before } = period.range;
    const fit = fitOf(period, both);
    if (fit === 'exact') continue;
    const dates = [from && `from ${from}`, before && `before ${before}`]
      .filter(Boolean)
      .join(' and ');
    yield dropped(
      `The query does not keep to ${both.quote(period)}, which is ${dates}.`,
      fit === 'none',
    );
  }
}

function fitOf(period: Mention<'period'>, both: Comparison): 'exact' | 'loose' | 'none' {
  const { from, before, phrase, yearless } = period.range;
  const { literals, tests } = both.facts;
  const has = (text: string | number) =>
    literals.some(
      ({ value }) =>
        value === String(text) ||
        value.startsWith(`${text}%`) ||
        (String(text).length === 10 && value.startsWith(String(text))),
    );
  const tested = (text: string | number, ...operators: string[]) =>
    tests.some(
      ({ operator, literals: all }) =>
        operators.includes(operator) &&
        all.some(({ value }) => value.slice(0, 10) === String(text)),
    );
  const last = before && lastDayBefore(before);
  // A timestamp compared with the last day's midnight loses that day.
  const isTimestamp = tests.some(
    ({ columns, literals: all }) =>
      all.some(({ value }) => value === last) &&
      columns.some(({ origin }) => origin?.column.type === 'timestamp'),
  );
  const starts = !from || tested(from, '>=', 'between') || tested(lastDayBefore(from), '>');
  const ends =
    !before ||
    !last ||
    phrase.startsWith('since') ||
    tested(before, '<') ||
    (!isTimestamp && tested(last, '<=', 'between'));
  if (starts && ends) return 'exact';

  const [first, final] = [day(from ?? last ?? ''), day(last ?? from ?? '')];
  const years = (period.range.back ? null : phrase.match(/\b\d{4}\b/g)) ?? [first.year, final.year];
  const wholeYears =
    [from, before].every((date) => date?.endsWith('-01-01') ?? true) ||
    /^since \d{4}$/.test(phrase);
  if (wholeYears) {
    const [side] = /^(after|before|since)/.exec(phrase) ?? [];
    const operator = { after: '>', before: '<', since: '>=' }[side ?? ''];
    if (operator)
      return tested(years[0], operator) || (from && tested(first.year, '>=')) ? 'exact' : 'none';
    return years.every(has) ? 'exact' : 'none';
  }
  if (from === last && from && has(from)) return 'exact';
  const oneMonth =
    from?.endsWith('-01') && before?.endsWith('-01') && first.hasSame(final, 'month');
  if (
    oneMonth &&
    from &&
    (has(from.slice(0, 7)) ||
      tested(from, '=') ||
      ((has(first.month) || has(from.slice(5, 7))) && (yearless === true || has(first.year))))
  )
    return 'exact';
  const parts = yearless === true || has(first.year);
  return parts && tests.length > 0 && [first.month, first.quarter].some(has) ? 'loose' : 'none';
}

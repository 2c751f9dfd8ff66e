import { day, isoDay, lastDayBefore, type DateRange } from '../../grounding/index.js';
import { expressionsOf } from '../../guard/index.js';
import type { Facts, Test } from './facts.js';

/** True when the query bounds the period, or names it, to the day. */
export function keepsTo(range: DateRange, facts: Facts): boolean {
  const names = isWholeYears(range) ? namesYears : namesUnit;
  return isBounded(range, facts) || names(range, facts);
}

/** The tests that hold a date or a number against something by one of these operators. */
function testsOf({ tests }: Facts, value: string | number, ...operators: string[]): Test[] {
  return tests.filter(
    ({ operator, literals }) =>
      operators.includes(operator) &&
      literals.some((literal) => literal.value.slice(0, 10) === String(value)),
  );
}

const isTested = (...given: Parameters<typeof testsOf>) => testsOf(...given).length > 0;

/** Whether the query picks out this year, month or day, and not all that follow or precede it. */
function picks({ tests, literals }: Facts, part: string | number): boolean {
  const text = String(part);
  const spells = ({ value }: { value: string }) =>
    value === text ||
    value.startsWith(`${text}%`) ||
    (text.length === 10 && value.startsWith(text));
  const operators = tests.filter((test) => test.literals.some(spells)).map((test) => test.operator);
  const isOneSided = ['<', '>'].some((side) => operators.every((it) => it.startsWith(side)));
  return literals.some(spells) && (operators.length === 0 || !isOneSided);
}

function isBounded({ from, before, phrase }: DateRange, facts: Facts): boolean {
  const starts =
    !from || isTested(facts, from, '>=', 'between') || isTested(facts, lastDayBefore(from), '>');
  if (!starts || !before || phrase.startsWith('since')) return starts;
  const last = lastDayBefore(before);
  // A timestamp compared with the last day's midnight loses that day.
  const losesLastDay = ({ columns, literals, subject }: Test) =>
    subject?.kind !== 'call' &&
    literals.some(({ value }) => value === last) &&
    columns.some(({ origin }) => origin?.column.type === 'timestamp');
  return (
    isTested(facts, before, '<') ||
    testsOf(facts, last, '<=', 'between').some((test) => !losesLastDay(test))
  );
}

function endsOf({ from, before }: DateRange) {
  const last = before && lastDayBefore(before);
  return { first: day(from ?? last ?? ''), final: day(last ?? from ?? '') };
}

function isWholeYears({ from, before, phrase }: DateRange): boolean {
  const isNewYear = (date?: string) => date?.endsWith('-01-01') ?? true;
  return (isNewYear(from) && isNewYear(before)) || /^since \d{4}$/.test(phrase);
}

/** How the year that was typed bounds a period with an open end. */
function yearOperator({ from, before, phrase }: DateRange): string | undefined {
  if (phrase.startsWith('after')) return '>';
  if (/^(before|prior)/.test(phrase)) return '<';
  if (!before || phrase.startsWith('since')) return '>=';
  return from ? undefined : '<=';
}

function namesYears(range: DateRange, facts: Facts): boolean {
  const { first, final } = endsOf(range);
  const typed = range.back ? null : range.phrase.match(/\b\d{4}\b/g);
  const operator = yearOperator(range);
  const isFromFirst = range.from !== undefined && isTested(facts, first.year, '>=');
  if (operator) return isTested(facts, typed?.[0] ?? first.year, operator) || isFromFirst;
  if (isFromFirst && isTested(facts, final.year, '<=')) return true;
  const years = typed ?? [first.year, final.year];
  return years.every((year) => picks(facts, year)) || namesUnit(range, facts);
}

/** A period that is one day, week, month, quarter or year can be named instead of bounded. */
function namesUnit(range: DateRange, facts: Facts): boolean {
  const { first } = endsOf(range);
  const { from, before } = range;
  const unit = (['day', 'week', 'month', 'quarter', 'year'] as const).find(
    (each) => from === isoDay(first.startOf(each)) && before === isoDay(first.plus({ [each]: 1 })),
  );
  if (!from || !unit) return false;
  if (unit === 'day') return picks(facts, from);
  // Compared with the stored date itself, a month's first day is only that day.
  const isTruncated = testsOf(facts, from, '=', 'in').some((test) => isCutTo(unit, test));
  if (isTruncated || (unit === 'month' && picks(facts, from.slice(0, 7)))) return true;
  if (!range.yearless && !picks(facts, first.year)) return false;
  if (unit === 'month') return picks(facts, first.month) || picks(facts, from.slice(5, 7));
  return unit === 'quarter' && testsOf(facts, first.quarter, '=').some((it) => isCutTo(unit, it));
}

/** Whether the test is of a date's month, say, or of a column that may hold only that. */
function isCutTo(unit: string, { subject, columns }: Test): boolean {
  const names = (subject ? expressionsOf(subject) : []).flatMap((each) => {
    if (each.kind === 'literal') return each.value;
    return each.kind === 'call' || each.kind === 'column' ? each.name : [];
  });
  const isDerived = subject !== undefined && columns.some(({ origin }) => !origin);
  return isDerived || names.some((name) => name.toLowerCase().includes(unit));
}

export function couldBeSpeltInParts(range: DateRange, facts: Facts): boolean {
  const { first } = endsOf(range);
  if (isWholeYears(range) || facts.tests.length === 0) return false;
  const hasYear = range.yearless === true || picks(facts, first.year);
  return hasYear && (picks(facts, first.month) || picks(facts, first.quarter));
}

import type { Mention } from '../../grounding/index.js';
import type { Comparison } from './comparison.js';
import { dropped, isComputed, type Facts, type Mismatch, type Test } from './facts.js';
import { amountsConverted } from './units.js';

const SYMBOLS: Readonly<Record<string, string>> = {
  gt: '>',
  gte: '>=',
  lt: '<',
  lte: '<=',
  in: '=',
};
const OPPOSITES: Readonly<Record<string, string>> = { '>': '<=', '>=': '<', '<': '>=', '<=': '>' };
// The dashes of a date are not signs.
const NUMERALS = /(?:(?<!\d)-)?\d*\.?\d+(?:e[+-]?\d+)?/gi;

/** Each number of the question must be in the query, and be compared as the question says. */
export function* droppedNumbers(both: Comparison): Generator<Mismatch> {
  for (const number of both.meant('number')) {
    yield* turnedComparison(number, both);
    yield* rowsForGroups(number, both);
    if (isInQuery(number, both) || testsOf(number, both).length > 0 || needsNoLiteral(number, both))
      continue;
    const text = `The query leaves out the number ${both.quote(number)}.`;
    yield dropped(text, !couldBeConverted(number, both));
  }
  yield* turnedContrasts(both);
}

function comparisonOf({ from, to }: Mention<'number'>, both: Comparison) {
  return [...both.endingAt(from, 'compare'), ...both.startingAt(to, 'bound')][0];
}

function* turnedComparison(number: Mention<'number'>, both: Comparison): Generator<Mismatch> {
  const comparison = comparisonOf(number, both);
  const wanted = comparison && SYMBOLS[comparison.operator];
  const tests = testsOf(number, both);
  if (!wanted || tests.length === 0 || tests.some((test) => compares(test, wanted, both))) return;
  const said = both.quote({
    from: Math.min(comparison.from, number.from),
    to: Math.max(comparison.to, number.to),
  });
  yield dropped(`${said} means ${wanted} ${number.value}, but the query compares otherwise.`);
}

/** "Where the average age is over 30" tests the average, and not each age. */
function* rowsForGroups(number: Mention<'number'>, both: Comparison): Generator<Mismatch> {
  const at = comparisonOf(number, both)?.from ?? 0;
  const [subject] = both.endingAt(both.endingAt(at, 'link')[0]?.from ?? 0, 'member');
  const [figure] = both.meant('aggregate').filter(({ to }) => to === subject?.from);
  const own = testsOf(number, both);
  if (!figure || both.echoes(figure.from) || own.length === 0 || own.some(isComputed)) return;
  const said = both.quote({ from: figure.from, to: number.to });
  yield dropped(`The question says ${said}, but the query tests each row.`);
}

const testsOf = (number: Mention<'number'>, both: Comparison) =>
  both.facts.tests.filter(
    (test) =>
      test.literals.some(({ value }) => Number(value) === number.value) ||
      amountsConverted(test, both).includes(number.value),
  );

function compares({ operator, negated }: Test, wanted: string, both: Comparison): boolean {
  if (!(operator in OPPOSITES) && operator !== '=') return true;
  // "Not above 5" may be written either way round.
  if (both.says('not')) return operator === wanted || OPPOSITES[operator] === wanted;
  return (negated ? OPPOSITES[operator] : operator) === wanted;
}

/** "Above the average" compares with a subquery, and has a direction too. */
function* turnedContrasts(both: Comparison): Generator<Mismatch> {
  const { contrasts } = both.facts;
  if (contrasts.length === 0 || both.says('not')) return;
  for (const said of both.meant('compare')) {
    const side = SYMBOLS[said.operator]?.charAt(0) ?? '=';
    // Who is "older" has the earlier date of birth.
    const isOpen = side === '=' || said.about !== undefined;
    if (isOpen || both.startingAt(said.to, 'number', 'unit').length > 0) continue;
    if (!contrasts.includes(side))
      yield dropped(`${both.quote(said)} means ${side}, but the query compares otherwise.`);
  }
}

const numeralsIn = (text: string) => (text.match(NUMERALS) ?? []).map(Number);

function numbersIn({ literals, limits, offsets }: Facts): number[] {
  return [...literals.flatMap(({ value }) => numeralsIn(value)), ...limits, ...offsets];
}

function isInQuery({ value, to }: Mention<'number'>, both: Comparison): boolean {
  const isPercent = both.startingAt(to, 'unit').some(({ of }) => of === 'percent');
  const forms = isPercent ? [value, Number(`${value}e-2`)] : [value];
  return numbersIn(both.facts).some((number) => forms.includes(number));
}

function needsNoLiteral(number: Mention<'number'>, both: Comparison): boolean {
  if (both.at(number, 'period').length > 0) return true;
  const operator = comparisonOf(number, both)?.operator;
  // "At least one", and "the one with".
  if (operator) return number.value === 1 && operator === 'gte';
  if (both.word(number.from) === 'one') return true;
  // "Day 30" may name the column day30_score.
  const name = `${both.word(number.from - 1)}${number.value}`;
  return both.facts.columns.some((column) =>
    (column.name.toLowerCase().match(/\p{L}+_?\d+/gu) ?? []).some(
      (part) => part.replace('_', '') === name,
    ),
  );
}

/** "10 minutes" may be another of the query's numbers, and "7-day" the frame of its window. */
function couldBeConverted({ to }: Mention<'number'>, both: Comparison): boolean {
  const asked = both.meant('number').map(({ value }) => value);
  const hasSpare = both.facts.tests
    .flatMap(({ literals }) => literals)
    .some(({ type, value }) => type === 'number' && !asked.includes(Number(value)));
  const isFrame =
    both.facts.spansRows &&
    both.startingAt(to, 'grain').length > 0 &&
    both.hasWord(/^(moving|rolling|trailing)$/);
  return hasSpare || isFrame;
}

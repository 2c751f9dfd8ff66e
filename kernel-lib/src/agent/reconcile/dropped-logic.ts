import type { Mention } from '../../grounding/index.js';
import type { Comparison } from './comparison.js';
import { redundantExclusions } from './dropped-periods.js';
import { callsAny, dropped, isComputed, type Mismatch } from './facts.js';
import { NO } from './wording.js';

const WILDCARDS: Readonly<Record<string, RegExp>> = {
  contains: /^%.*%$/,
  starts_with: /^[^%].*%$/,
  ends_with: /^%.*[^%]$/,
};

/** Each "not", "or", "both" and "starts with" of the question must be in the query. */
export function droppedLogic(both: Comparison): Mismatch[] {
  return [...negations(both), ...connectives(both), ...patterns(both)];
}

function* negations(both: Comparison): Generator<Mismatch> {
  const reminders = redundantExclusions(both).map(({ negation }) => negation);
  for (const negation of both.meant('not')) {
    if (reminders.includes(negation) || isCarriedOut(negation, both)) continue;
    const said = both.quote(negation);
    yield dropped(`The question says ${said}, but the query does not exclude that.`);
  }
}

function isCarriedOut(negation: Mention, both: Comparison): boolean {
  const { excludes, subtracts, missing, tests, groups } = both.facts;
  const testsForNone = tests.some(
    ({ operator, literals }) => operator === '=' && literals.some(({ value }) => NO.test(value)),
  );
  if (testsForNone || subtracts) return true;
  if (keepsNegatedValue(negation, both)) return false;
  // Who "never" did a thing is not found among the rows in which they did another.
  if (both.word(negation.from) === 'never') return missing.length > 0 || tests.some(isComputed);
  const turnsComparison =
    both.saysAfter(negation.from, 'compare') &&
    tests.some(({ operator }) => /^[<>]/.test(operator));
  // "How many are open, and how many are not?" is answered by a row for each.
  const showsBothSides =
    groups.some((column) => both.traces(column)) &&
    negation.to === both.grounding.words.length &&
    both.says('and', 'versus');
  return excludes || turnsComparison || showsBothSides;
}

/** The value that follows must itself be excluded; some other exclusion will not do. */
function keepsNegatedValue({ to }: Mention, both: Comparison): boolean {
  const value = both.said('value').find(({ from }) => from >= to && from <= to + 2);
  const own = both.facts.tests.filter(({ literals }) =>
    literals.some((literal) => value?.stored.includes(literal.value)),
  );
  return own.length > 0 && own.every(({ negated }) => !negated);
}

function* connectives(both: Comparison): Generator<Mismatch> {
  const { facts } = both;
  const values = ['value', 'number', 'quoted'] as const;
  const joinsValues = (kind: 'or' | 'and') =>
    both
      .said(kind)
      .some(({ from }) => both.saysBefore(from, ...values) && both.saysAfter(from, ...values));
  if (joinsValues('or') && !both.says('not') && !callsAny(facts, 'or', 'in', 'union', 'between'))
    yield dropped('The question says “or”, but the query has no alternatives.');

  const readsOnce = new Set(facts.tables).size === facts.tables.length;
  const testsOnlyColumns = facts.tests.every(({ subject }) => subject?.kind === 'column');
  const isTogether = facts.tests.every(({ literals }) => literals.length > 1);
  const takesEither = (readsOnce || isTogether) && testsOnlyColumns && callsAny(facts, 'or', 'in');
  if (both.hasWord(/^both$/) && joinsValues('and') && takesEither)
    yield dropped('The question says “both”, but the query takes either.');
}

function* patterns(both: Comparison): Generator<Mismatch> {
  if (!callsAny(both.facts, 'like', 'ilike')) return;
  for (const said of both.meant('match')) {
    const wildcard = WILDCARDS[said.operator];
    if (wildcard && !both.facts.literals.some(({ value }) => wildcard.test(value)))
      yield dropped(`The query's pattern does not match ${both.quote(said)}.`);
  }
}

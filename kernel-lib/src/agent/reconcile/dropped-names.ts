import type { Mention, Span } from '../../grounding/index.js';
import { keyOf, positionsOf, type Comparison } from './comparison.js';
import { dropped, type Facts, type Mismatch } from './facts.js';

/** Each table and column that the question names, or that its forerunner tested, must be in the query. */
export function droppedNames(both: Comparison): Mismatch[] {
  return [...members(both), ...earlierConditions(both)];
}

function* members(both: Comparison): Generator<Mismatch> {
  const named = both.spans('member').filter((span) => !hasOtherSense(span, both));
  const missed = named.filter((span) => !isServed(span, both));
  // A query that has none of the things named, or lacks many, is about something else.
  const count = new Set(missed.map(({ from }) => both.word(from))).size;
  const isAstray = count >= 3 || (count >= 2 && missed.length === named.length);
  for (const span of missed) {
    const isFirm =
      isAstray || isDefined(span, both) || wasAtHand(both.at(span, 'member'), both.facts);
    yield dropped(`The query does not use ${both.quote(span)}.`, isFirm);
  }
}

const isDefined = (span: Span, both: Comparison) =>
  both.at(span, 'member').every(({ target }) => both.definitions.has(target));

function hasOtherSense(span: Span, both: Comparison): boolean {
  return both.grounding.mentions.some(
    ({ kind, from, to }) => kind !== 'member' && from <= span.from && to >= span.to,
  );
}

function isServed(span: Span, both: Comparison): boolean {
  const rivals = both.at(span, 'member');
  if (rivals.some(({ target }) => both.uses(target))) return true;
  if (isDefined(span, both)) return false;
  const isShownByStar =
    both.facts.calls.has('star') && rivals.some(({ target }) => target.kind === 'dimension');
  // "Genre names" are what the column genre holds.
  const isLabel =
    /^names?$/.test(both.word(span.from)) &&
    both
      .endingAt(span.from, 'member')
      .some(({ target }) => target.kind === 'dimension' && both.uses(target));
  const isAsked = (at: number) => both.word(at) !== 'how' && !both.echoes(at);
  return isShownByStar || isLabel || !positionsOf(span).some(isAsked);
}

/** A column of a table that the query reads was within reach: two attempts can overlook it alike. */
function wasAtHand(rivals: readonly Mention<'member'>[], { tables }: Facts): boolean {
  if (rivals.some(({ target }) => target.kind === 'cube')) return false;
  return rivals.some(
    ({ target, partial }) =>
      target.kind === 'dimension' &&
      !partial &&
      target.name.toLowerCase() !== 'name' &&
      tables.some((table) => keyOf(table) === keyOf(target.cube)),
  );
}

/** A metric computed without its own conditions is another metric. */
export function* droppedDefinitions(both: Comparison): Generator<Mismatch> {
  for (const span of both.spans('member')) {
    const rivals = both
      .at(span, 'member')
      .flatMap(({ target }) => both.definitions.get(target) ?? []);
    if (rivals.length > 0 && !rivals.some((defined) => follows(both.facts, defined)))
      yield dropped(`The query does not follow the project's definition of ${both.quote(span)}.`);
  }
}

function follows({ literals, aggregates, excludes }: Facts, defined: Facts): boolean {
  const hasValues = defined.tests
    .flatMap((test) => test.literals)
    .every(({ value }) => literals.some((literal) => literal.value === value));
  const hasFigures = defined.aggregates.every(({ name, distinct }) =>
    aggregates.some((own) => (own.name === name || name === 'count') && own.distinct === distinct),
  );
  return hasValues && hasFigures && (excludes || !defined.excludes);
}

/** A follow-up keeps the conditions that it does not speak of. */
function* earlierConditions(both: Comparison): Generator<Mismatch> {
  if (both.hasWord(/^(all|overall|every|any|everywhere)$/)) return;
  const { tests, groups } = both.facts;
  const kept = [...tests.flatMap(({ columns }) => columns), ...groups];
  for (const { name } of both.earlier?.tests.flatMap(({ columns }) => columns) ?? []) {
    if (!kept.some((column) => column.name.toLowerCase() === name.toLowerCase()))
      yield dropped(`The query loses the earlier condition on ${name}.`);
  }
}

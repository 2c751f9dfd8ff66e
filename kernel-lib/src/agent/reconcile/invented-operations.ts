import { areAkin, nameWords } from '../../grounding/index.js';
import { positionsOf, type Comparison } from './comparison.js';
import { invented, isId, type Mismatch, type UsedColumn } from './facts.js';
import { TALLY_WORD } from './wording.js';

const SUPERLATIVE = /est$|^(first|last|best|worst|recent|recently)$/;

/** Each limit, exclusion, grouping and measure of the query must trace to the question or a definition. */
export function inventedOperations(both: Comparison): Mismatch[] {
  return [limits, exclusions, alternatives, groups, splitPeriods, aggregates, standIns].flatMap(
    (check) => [...check(both)],
  );
}

const ranks = (both: Comparison) =>
  both.says('rank', 'commonest') || both.loose.some((at) => SUPERLATIVE.test(both.word(at)));

/** With no word left over, nothing in the question can account for it. */
const isFullyRead = (both: Comparison) => both.loose.length === 0;

function* limits(both: Comparison): Generator<Mismatch> {
  const { facts } = both;
  if (facts.showsFigures && !facts.grouped) return;
  const asked = [
    ...both.said('number').map(({ value }) => value),
    ...both.given.flatMap((given) => given.limits),
    ...(ranks(both) ? [1] : []),
  ];
  for (const limit of facts.limits.filter((each) => !asked.includes(each))) {
    const text = `The query keeps only ${limit} of the rows, which the question does not ask for.`;
    yield invented(
      text,
      !ranks(both),
      ranks(both) ? undefined : { kind: 'limit', names: [`${limit}`] },
    );
  }
}

function* exclusions(both: Comparison): Generator<Mismatch> {
  const { facts, given } = both;
  if (facts.excludes && !both.says('not', 'presence') && !given.some((it) => it.excludes))
    yield invented(
      'The query excludes rows, though the question has no negation.',
      isFullyRead(both),
    );

  for (const column of facts.missing) {
    const isGiven = given.some(({ missing }) => missing.some(({ name }) => name === column.name));
    if (isGiven || asksForMissing(column, both)) continue;
    // "Not in any team" may be a null key, whatever the key is called.
    const mayBeMeant = both.traces(column) || (isId(column) && both.says('not'));
    const text = `The query keeps rows with no ${column.name}, which the question does not ask for.`;
    yield invented(text, !mayBeMeant);
  }
}

/** One value is looked for in one place, unless the question offers a choice. */
function* alternatives(both: Comparison): Generator<Mismatch> {
  const isGiven = both.given.some(({ calls }) => calls.has('or'));
  if (
    both.facts.calls.has('or') &&
    !isGiven &&
    !both.says('or', 'and', 'not', 'versus', 'presence')
  )
    yield invented('The query has an OR, though the question offers no choice.', false);
}

function asksForMissing({ name }: UsedColumn, both: Comparison): boolean {
  const words = nameWords(name);
  // A verb and an article may come between, as in "did not report a network type".
  const isNamedAfter = ({ to }: { to: number }) =>
    positionsOf({ from: to, to: to + 2 + words.length }).some((at) =>
      areAkin(both.word(at), words.at(-1) ?? ''),
    );
  return both.says('presence') || both.said('not').some(isNamedAfter);
}

function* groups(both: Comparison): Generator<Mismatch> {
  const { grouped, showsFigures, isOneRow } = both.facts;
  if (!grouped || !showsFigures || isOneRow || both.given.some((given) => given.grouped)) return;
  const asksGroups =
    both.says('each', 'by', 'every', 'versus', 'compare', 'bound', 'distinct', 'grain') ||
    both.hasWord(/^every$/) ||
    both.said('count').length > 1 ||
    ranks(both);
  const opensWithFigure = both
    .said('count', 'aggregate')
    .some(({ from }) => !both.saysBefore(from, 'member'));
  const text = 'The query splits the figure into groups, which the question does not ask for.';
  if (opensWithFigure && !asksGroups) yield invented(text, isFullyRead(both));
}

/** "The best day" ranks whole days, and not each order of a day. */
function* splitPeriods(both: Comparison): Generator<Mismatch> {
  if (!both.says('grain') || !ranks(both) || !both.facts.showsFigures) return;
  const extra = both.facts.groups.find((it) => it.origin && isId(it) && !both.traces(it));
  if (extra)
    yield invented(`The query also groups by ${extra.name}, which the question does not ask for.`);
}

/** The plain aggregates that nothing in the wording calls for. */
function unaskedAggregates(both: Comparison): string[] {
  const said = both.said('aggregate').map(({ aggregate }) => aggregate);
  const counts =
    both.says('count', 'compare', 'bound', 'not', 'share', 'running', 'rolling', 'previous') ||
    said.includes('sum') ||
    ranks(both) ||
    both.hasWord(TALLY_WORD) ||
    both.shareWord !== undefined;
  const isAsked = {
    avg: said.includes('avg'),
    max: ranks(both),
    min: ranks(both),
    sum: counts || both.says('each', 'by', 'every') || both.hasWord(/^much$/),
    count: counts || (both.facts.grouped && said.length === 0),
  };
  return Object.entries(isAsked).flatMap(([name, asked]) => (asked ? [] : name));
}

function* aggregates(both: Comparison): Generator<Mismatch> {
  const unasked = unaskedAggregates(both);
  const measures = both
    .said('member')
    .flatMap(({ target }) => (target.kind === 'measure' ? target : []));
  for (const { name, columns } of both.facts.aggregates) {
    const isNamed = measures.some((it) => both.uses(it) || (it.inferred && it.type === name));
    const isGiven = both.given.some((given) => given.aggregates.some((it) => it.name === name));
    if (!unasked.includes(name) || isNamed || isGiven) continue;
    const figure = `${name}(${columns[0]?.name ?? '*'})`;
    yield invented(`The query computes ${figure}, which the question does not ask for.`, false);
  }
}

/** The average of some other column is no stand-in for one that the data lacks. */
function* standIns(both: Comparison): Generator<Mismatch> {
  for (const { name, columns } of both.facts.aggregates) {
    const stored = columns.filter(({ origin }) => origin);
    const [first] = stored;
    if (name === 'count' || !first || stored.some((column) => both.traces(column))) continue;
    const computed = `The query computes ${name}(${first.name})`;
    const at = both.unexplained.find((it) => both.endingAt(it, 'aggregate', 'rank').length > 0);
    yield at === undefined
      ? invented(`${computed}, which the question does not name.`, isFullyRead(both))
      : invented(`${computed}, but no column is called ${both.quote({ from: at, to: at + 1 })}.`);
  }
}

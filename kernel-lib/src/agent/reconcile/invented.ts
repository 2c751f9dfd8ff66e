import { areAkin, nameWords } from '../../grounding/index.js';
import type { Literal } from '../../protocol/index.js';
import { saysText, type Comparison } from './comparison.js';
import { spellingsOf } from './dropped-values.js';
import type { Facts, Mismatch, Test } from './facts.js';

const invented = (text: string, firm: boolean): Mismatch => ({ kind: 'invented', text, firm });

/** Each filter, literal, measure and limit of the query must trace to the question or a definition. */
export function inventions(both: Comparison): Mismatch[] {
  return [...literals(both), ...operations(both), ...figures(both)];
}

function* literals(both: Comparison): Generator<Mismatch> {
  // Only a word that grounding could not place, or a unit, can have been turned into something else.
  const couldBeDerived = both.loose.length > 0 || both.said('unit').length > 0;
  for (const test of both.facts.tests) {
    for (const literal of test.literals) {
      if (isTraced(literal, test, both)) continue;
      const value = literal.type === 'text' ? `'${literal.value}'` : literal.value;
      const isFlag = test.columns.length > 0 && test.columns.every((column) => both.traces(column));
      yield invented(
        `The query filters on ${value}, which the question does not mention.`,
        !couldBeDerived && !isFlag,
      );
    }
  }
}

function isTraced({ type, value }: Literal, test: Test, both: Comparison): boolean {
  if (
    type === 'null' ||
    both.given.some((facts) => facts.literals.some((literal) => literal.value === value))
  )
    return true;
  const dates = both.said('period').flatMap(({ range }) => spellingsOf(range));
  if (dates.includes(value.replace(/%$|^0(?=\d$)/, '').slice(0, 10))) return true;
  const numbers = both.grounding.mentions.flatMap((mention) =>
    mention.kind === 'number' ? [mention.value, Number(`${mention.value}e-2`)] : [],
  );
  if (value.trim() !== '' && numbers.includes(Number(value))) return true;
  if (type === 'text') {
    const stored = both.grounding.mentions.flatMap((mention) =>
      mention.kind === 'value' ? mention.stored : [],
    );
    return stored.includes(value) || saysText(both.grounding, value);
  }
  // Flags, "any" and "none", and the first place in a ranking.
  const isTrivial = type === 'boolean' || value === '0' || value === '1';
  const isRank = test.columns.every(({ origin }) => !origin) && both.said('rank', 'not').length > 0;
  return (
    isTrivial &&
    (isRank ||
      (test.columns.length > 0 &&
        test.columns.every((column) => both.traces(column) && !/id$/i.test(column.name))))
  );
}

function* operations(both: Comparison): Generator<Mismatch> {
  const { facts } = both;
  const isGiven = (has: (given: Facts) => boolean) => both.given.some(has);
  const superlative = both.loose.some((at) =>
    /est$|^(first|last|best|worst|recent|recently)$/.test(both.word(at)),
  );
  const ranks = both.said('rank', 'commonest').length > 0 || superlative;
  for (const limit of facts.limits) {
    if (
      both.said('number').some(({ value }) => value === limit) ||
      isGiven(({ limits }) => limits.includes(limit))
    )
      continue;
    const isOneFigure = facts.aggregates.length > 0 && !facts.grouped;
    if (!isOneFigure && !(limit === 1 && ranks))
      yield invented(
        `The query keeps only ${limit} of the rows, which the question does not ask for.`,
        !ranks,
      );
  }
  if (
    facts.excludes &&
    both.said('not', 'presence').length === 0 &&
    !isGiven(({ excludes }) => excludes)
  ) {
    yield invented(
      'The query excludes rows, though the question has no negation.',
      both.loose.length === 0,
    );
  }
  for (const column of facts.missing) {
    const isAsked = both
      .said('not', 'presence')
      .some(
        ({ kind, to }) =>
          kind === 'presence' ||
          [to, to + 1, to + 2].some((at) =>
            areAkin(both.word(at), nameWords(column.name).at(-1) ?? ''),
          ),
      );
    if (isAsked || isGiven(({ missing }) => missing.some(({ name }) => name === column.name)))
      continue;
    yield invented(
      `The query keeps rows with no ${column.name}, which the question does not ask for.`,
      !both.traces(column),
    );
  }
  const asksGroups =
    both.said('each', 'by', 'every', 'versus', 'compare', 'bound', 'distinct', 'grain').length >
      0 || ranks;
  const asksOneFigure = both
    .said('count', 'aggregate')
    .some(({ from }) => !both.said('member').some(({ to }) => to <= from));
  if (
    facts.grouped &&
    facts.aggregates.length > 0 &&
    asksOneFigure &&
    !asksGroups &&
    !isGiven(({ grouped }) => grouped)
  ) {
    yield invented(
      'The query splits the figure into groups, which the question does not ask for.',
      both.loose.length === 0,
    );
  }

  const said = both.said('aggregate').map(({ aggregate }) => aggregate);
  const counts =
    both.said('count', 'compare', 'bound', 'not', 'share').length > 0 ||
    said.includes('sum') ||
    ranks ||
    both.shareWord !== undefined;
  const isAsked: Record<string, boolean> = {
    avg: said.includes('avg'),
    max: ranks,
    min: ranks,
    sum:
      counts ||
      both.said('each', 'by', 'every').length > 0 ||
      both.grounding.words.some(({ folded }) => folded === 'much'),
    count: counts || (facts.grouped && both.said('aggregate').length === 0),
  };
  for (const { name, columns } of facts.aggregates) {
    const isNamed = both
      .said('member')
      .some(
        ({ target }) =>
          target.kind === 'measure' &&
          (both.uses(target) || (target.inferred && target.type === name)),
      );
    if (
      isAsked[name] !== false ||
      isNamed ||
      isGiven(({ aggregates }) => aggregates.some((other) => other.name === name))
    )
      continue;
    yield invented(
      `The query computes ${name}(${columns[0]?.name ?? '*'}), which the question does not ask for.`,
      false,
    );
  }
}

/** The average of some other column is no stand-in for one that the data lacks. */
function* figures(both: Comparison): Generator<Mismatch> {
  for (const { name, columns } of both.facts.aggregates) {
    const stored = columns.filter(({ origin }) => origin);
    if (name === 'count' || stored.length === 0 || stored.some((column) => both.traces(column)))
      continue;
    const [word] = both.unexplained.filter((at) =>
      both.said('aggregate', 'rank').some(({ to }) => to === at),
    );
    const instead =
      word === undefined
        ? 'which the question does not name'
        : `but no column is called ${both.quote({ from: word, to: word + 1 })}`;
    yield invented(
      `The query computes ${name}(${stored[0]?.name ?? ''}), ${instead}.`,
      word !== undefined || both.loose.length === 0,
    );
  }
}

import type { Mention } from '../../grounding/index.js';
import type { Comparison } from './comparison.js';
import type { Mismatch } from './facts.js';

const dropped = (text: string, firm: boolean): Mismatch => ({ kind: 'dropped', text, firm });

/** Each column, definition and qualifier that the question names must be in the query. */
export function droppedNames(both: Comparison): Mismatch[] {
  return [...members(both), ...definitions(both), ...qualifiers(both), ...earlierConditions(both)];
}

function* members(both: Comparison): Generator<Mismatch> {
  for (const span of both.said('member')) {
    const rivals = both.at(span, 'member');
    const hasOtherSense = both.grounding.mentions.some(
      ({ kind, from, to }) => kind !== 'member' && from <= span.from && to >= span.to,
    );
    if (hasOtherSense || rivals.some(({ target }) => both.uses(target))) continue;
    const isDefined = rivals.every(({ target }) => both.definitions.has(target));
    const words = Array.from({ length: span.to - span.from }, (_, extra) => span.from + extra);
    const isShown =
      both.facts.calls.has('star') && rivals.some(({ target }) => target.kind === 'dimension');
    if (isDefined || !(isShown || words.every((at) => both.echoes(at)))) {
      yield dropped(`The query does not use ${both.quote(span)}.`, isDefined);
    }
  }
}

/** A metric computed without its own conditions is another metric. */
function* definitions(both: Comparison): Generator<Mismatch> {
  const { literals, aggregates, excludes } = both.facts;
  for (const span of both.said('member')) {
    const rivals = both
      .at(span, 'member')
      .flatMap(({ target }) => both.definitions.get(target) ?? []);
    const honoured = rivals.some(
      (defined) =>
        defined.tests.every((test) =>
          test.literals.every(({ value }) => literals.some((literal) => literal.value === value)),
        ) &&
        defined.aggregates.every(({ name, distinct }) =>
          aggregates.some(
            (own) => (own.name === name || name === 'count') && own.distinct === distinct,
          ),
        ) &&
        (excludes || !defined.excludes),
    );
    if (rivals.length > 0 && !honoured)
      yield dropped(
        `The query does not follow the project's definition of ${both.quote(span)}.`,
        true,
      );
  }
}

/**
 * A word that links to nothing may be a synonym, or a verb that only ties two things together. It was
 * dropped when it narrows a noun ("loyal customers", "orders that churned") and the query has no
 * condition or column to spare for it.
 */
function* qualifiers(both: Comparison): Generator<Mismatch> {
  const { words } = both.grounding;
  const { columns, tests } = both.facts;
  const startsAt = (at: number, ...kinds: Mention['kind'][]) =>
    both.said(...kinds).some(({ from }) => from === at);
  const endsAt = (at: number, ...kinds: Mention['kind'][]) =>
    both.said(...kinds).some(({ to }) => to === at);
  const isKey = ({ name }: { name: string }) => /id$|code$/i.test(name);
  const hasSpare =
    columns.some((column) => !isKey(column) && !both.traces(column)) ||
    tests.some((test) => test.columns.some((column) => !both.traces(column)));
  for (const at of both.unexplained) {
    const span = { from: at, to: at + 1 };
    const isName =
      at > 0 &&
      /^\p{Lu}|\d/u.test(words[at]?.text ?? '') &&
      !/[.?!]\s*$/.test(both.grounding.question.slice(0, words[at]?.start));
    if (isName) yield dropped(`The query does not use ${both.quote(span)}.`, !hasSpare);
    if (isName || hasSpare) continue;
    const modifies =
      startsAt(at + 1, 'member') &&
      (at === 0 || endsAt(at, 'count', 'aggregate', 'rank', 'number', 'link', 'filler'));
    const hasObject =
      both
        .said('member', 'value', 'number', 'quoted', 'rank', 'each', 'not')
        .some(({ from }) => from > at) ||
      both.loose.some((later) => later > at && both.echoes(later));
    const predicates =
      !hasObject &&
      both.said('member').some(({ to }) => to <= at) &&
      !both.said('value', 'number', 'quoted', 'rank').some(({ to }) => to <= at);
    const isAdverb = both.word(at).endsWith('ly');
    if (modifies || predicates || isAdverb)
      yield dropped(`Nothing in the query answers to ${both.quote(span)}.`, modifies || predicates);
  }
}

/** A follow-up keeps the conditions that it does not speak of. */
function* earlierConditions(both: Comparison): Generator<Mismatch> {
  const tested = both.facts.tests.flatMap(({ columns }) =>
    columns.map(({ name }) => name.toLowerCase()),
  );
  const widens = both.grounding.words.some(({ folded }) =>
    /^(all|overall|every|any|everywhere)$/.test(folded),
  );
  for (const { name } of both.earlier?.tests.flatMap(({ columns }) => columns) ?? []) {
    const isNowGrouped = both.facts.groups.some((group) => group.name === name);
    if (!widens && !isNowGrouped && !tested.includes(name.toLowerCase()))
      yield dropped(`The query loses the earlier condition on ${name}.`, true);
  }
}

import type { Aggregate } from '../../semantic/index.js';
import type { Comparison } from './comparison.js';
import type { Mismatch } from './facts.js';

const dropped = (text: string, firm = true): Mismatch => ({ kind: 'dropped', text, firm });

/** The functions and operators that can carry out each aggregate. */
const CARRIED_OUT_BY: Readonly<Record<Aggregate, RegExp>> = {
  sum: /^(sum|count|count_if|\+|number)$/,
  avg: /^(avg|mean|\/|number)$/,
  min: /^(min|arg_?min|min_by|least)$/,
  max: /^(max|arg_?max|max_by|greatest)$/,
  percentile: /^(median|quantile|percentile|approx_quantile)/,
  count: /^(count|count_if|sum)$/,
  count_distinct: /^count$/,
};

/** Each negation, aggregate, grouping and ranking of the question must be in the query. */
export function droppedOperations(both: Comparison): Mismatch[] {
  return [
    ...negations(both),
    ...aggregates(both),
    ...groupings(both),
    ...rankings(both),
    ...connectives(both),
  ];
}

const does = ({ facts }: Comparison, aggregate: Aggregate) =>
  [...facts.calls, ...facts.aggregates.map(({ name }) => name)].some((name) =>
    CARRIED_OUT_BY[aggregate].test(name),
  );

function* negations(both: Comparison): Generator<Mismatch> {
  const { excludes, tests } = both.facts;
  for (const negation of both.meant('not')) {
    const negatesComparison =
      both.said('compare').some(({ from }) => from > negation.from) &&
      tests.some(({ operator }) => /^[<>]/.test(operator));
    const testsForNone = tests.some(
      ({ operator, literals }) =>
        operator === '=' && literals.some(({ value }) => /^(0|false|f|n|no)$/i.test(value)),
    );
    // The value that follows must itself be excluded; some other exclusion will not do.
    const value = both
      .said('value')
      .find(({ from }) => from >= negation.to && from <= negation.to + 2);
    const own = tests.filter(({ literals }) =>
      literals.some((literal) => value?.stored.includes(literal.value)),
    );
    const isIncluded =
      own.length > 0 &&
      own.every(({ negated }) => !negated) &&
      !both.facts.subtracts &&
      !testsForNone;
    if (isIncluded || !(excludes || negatesComparison || testsForNone)) {
      yield dropped(
        `The question says ${both.quote(negation)}, but the query does not exclude that.`,
      );
    }
  }
}

function* aggregates(both: Comparison): Generator<Mismatch> {
  const { facts } = both;
  for (const said of both.meant('aggregate')) {
    if (does(both, said.aggregate) || both.at(said, 'rank').length > 0 || both.echoes(said.from))
      continue;
    yield dropped(`The query does not compute the ${both.quote(said)}.`, said.aggregate !== 'sum');
  }
  for (const said of both.meant('count')) {
    const readsFigure = facts.columns.some(
      (column) =>
        column.origin?.column.type === 'number' && !/id$/i.test(column.name) && both.traces(column),
    );
    if (!does(both, 'count') && !readsFigure)
      yield dropped(`The question asks ${both.quote(said)}, but the query counts nothing.`);
  }
  for (const said of both.meant('distinct')) {
    if (facts.distinct || facts.grouped || facts.aggregates.some(({ distinct }) => distinct))
      continue;
    if (!['union', 'intersect', 'except'].some((set) => facts.calls.has(set)))
      yield dropped(`The question says ${both.quote(said)}, but the query keeps repeats.`, false);
  }
  const divides =
    facts.calls.has('/') ||
    facts.aggregates.some(({ name }) => name === 'number' || name === 'avg');
  const share = both.shareWord;
  if (share !== undefined && !divides)
    yield dropped(`The question asks for a ${both.word(share)}, but the query divides nothing.`);
  for (const said of both.meant('running', 'rolling', 'previous')) {
    if (facts.descending.length === 0 || facts.calls.size === 0)
      yield dropped(`The query does not compute ${both.quote(said)}.`);
  }
}

function* groupings(both: Comparison): Generator<Mismatch> {
  const { grouped, groups, aggregates: figures, calls } = both.facts;
  if (figures.length === 0) return;
  for (const said of both.meant('each', 'by', 'every')) {
    const next = both.said('member', 'grain').filter(({ from }) => from === said.to);
    const targets = next.flatMap((mention) => (mention.kind === 'member' ? [mention.target] : []));
    if (said.kind === 'by' && (next.length === 0 || both.said('rank', 'sort', 'value').length > 0))
      continue;
    if (said.kind === 'each' && both.word(said.from) === 'per' && calls.has('/')) continue;
    const isColumn =
      targets.length > 0 &&
      targets.every(({ kind }) => kind === 'dimension') &&
      next.length === targets.length;
    const named =
      isColumn &&
      !groups.some(({ name }) =>
        targets.some(
          (target) =>
            target.kind === 'dimension' &&
            (target.column ?? target.name).toLowerCase() === name.toLowerCase(),
        ),
      );
    const span = { from: said.from, to: next[0]?.to ?? said.to };
    if (!grouped || named) yield dropped(`The query does not group ${both.quote(span)}.`, !grouped);
  }
}

function* rankings(both: Comparison): Generator<Mismatch> {
  const { descending, limits, offsets, tests, columns } = both.facts;
  for (const said of both.meant('rank', 'commonest')) {
    if (both.echoes(said.from) && both.at(said, 'member').length > 0) continue;
    const about = said.kind === 'rank' ? said.about : undefined;
    // The oldest has the highest age, and the lowest date of birth; the top rank is the lowest.
    const eitherWay =
      (about?.includes('age') && !columns.some(({ name }) => /(^|_)age$/i.test(name))) ||
      (both.word(said.from) === 'top' && both.said('rank').length > 1) ||
      both.said('direction').length > 0 ||
      /^recent/.test(both.word(said.to)) ||
      columns.some(({ name }) => /rank/i.test(name));
    const ways = eitherWay ? [true, false] : [said.descending];
    const sorts = ways.some((way) => descending.includes(way));
    const picks = ways.some((way) => does(both, way ? 'max' : 'min'));
    if (!sorts && !picks) yield dropped(`The query does not find the ${both.quote(said)}.`);
    else if (
      !picks &&
      limits.length === 0 &&
      tests.length === 0 &&
      both.said('sort', 'direction', 'each').length === 0
    ) {
      yield dropped(`The query sorts, but does not keep only the ${both.quote(said)}.`, false);
    }
  }
  for (const said of both.meant('ordinal')) {
    const isRank = both.said('rank', 'commonest').some(({ from }) => from === said.to);
    const skips =
      offsets.length > 0 ||
      ['row_number', 'rank', 'dense_rank', '<', '>'].some((name) => both.facts.calls.has(name));
    if (isRank && !skips)
      yield dropped(
        `The query does not find the ${both.quote({ from: said.from, to: said.to + 1 })}.`,
      );
  }
  for (const said of both.meant('direction', 'sort')) {
    const fits =
      said.kind === 'sort' ? descending.length > 0 : descending.includes(said.descending);
    if (!fits && !both.echoes(said.from))
      yield dropped(`The query is not sorted as ${both.quote(said)} asks.`);
  }
}

function* connectives(both: Comparison): Generator<Mismatch> {
  const { calls, tests, literals, tables } = both.facts;
  const between = (kind: 'or' | 'and') =>
    both
      .said(kind)
      .some(
        ({ from }) =>
          both.said('value', 'number', 'quoted').some(({ to }) => to <= from) &&
          both.said('value', 'number', 'quoted').some((other) => other.from > from),
      );
  if (
    between('or') &&
    both.said('not').length === 0 &&
    !['or', 'in', 'union', 'between'].some((name) => calls.has(name))
  ) {
    yield dropped('The question says “or”, but the query has no alternatives.');
  }
  const readsOnce = new Set(tables).size === tables.length;
  const saysBoth = both.grounding.words.some(({ folded }) => folded === 'both') && between('and');
  if (
    saysBoth &&
    readsOnce &&
    (calls.has('or') || calls.has('in')) &&
    !tests.some(({ plain }) => !plain)
  ) {
    yield dropped('The question says “both”, but the query takes either.');
  }
  for (const said of both.meant('match')) {
    const wildcard = { contains: /^%.*%$/, starts_with: /^[^%].*%$/, ends_with: /^%.*[^%]$/ }[
      said.operator as string
    ];
    const patterns =
      calls.has('like') || calls.has('ilike')
        ? literals.filter(({ value }) => value.includes('%'))
        : undefined;
    if (patterns && wildcard && !patterns.some(({ value }) => wildcard.test(value)))
      yield dropped(`The query's pattern does not match ${both.quote(said)}.`);
  }
}

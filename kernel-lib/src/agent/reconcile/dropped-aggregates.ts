import type { Mention } from '../../grounding/index.js';
import type { Aggregate } from '../../semantic/index.js';
import { columnOf, keyOf, type Comparison } from './comparison.js';
import { callsAny, dropped, isId, type Facts, type Mismatch } from './facts.js';

/** The functions and operators that can carry out each aggregate. `number` is a plan's formula. */
const CARRIED_OUT_BY: Readonly<Record<Aggregate, RegExp>> = {
  sum: /^(sum|count|count_if|\+|number)$/,
  avg: /^(avg|mean|\/|number)$/,
  min: /^(min|arg_?min|min_by|least)$/,
  max: /^(max|arg_?max|max_by|greatest)$/,
  percentile: /^(median|quantile|percentile|approx_quantile)/,
  count: /^(count|count_if|sum)$/,
  count_distinct: /^count$/,
};

export const computes = ({ calls, aggregates }: Facts, aggregate: Aggregate) =>
  [...calls, ...aggregates.map(({ name }) => name)].some((name) =>
    CARRIED_OUT_BY[aggregate].test(name),
  );

/** Each total, average, count, share and running figure of the question must be in the query. */
export function* droppedAggregates(both: Comparison): Generator<Mismatch> {
  const { facts } = both;
  yield* namedAggregates(both);
  for (const said of both.meant('count')) {
    if (!counts(said, both))
      yield dropped(`The question asks ${both.quote(said)}, but the query counts nothing.`);
    else if (
      said.from === 0 &&
      facts.aggregates.length > 0 &&
      !facts.showsFigures &&
      facts.columns.every(isId)
    )
      yield dropped(`The question asks ${both.quote(said)}, but the query lists ids.`);
  }
  for (const said of both.meant('distinct')) {
    if (!removesRepeats(facts))
      yield dropped(`The question says ${both.quote(said)}, but the query keeps repeats.`, false, {
        kind: 'repeats',
      });
  }
  const share = both.shareWord;
  if (share !== undefined && !computes(facts, 'avg'))
    yield dropped(`The question asks for a ${both.word(share)}, but the query divides nothing.`);
  for (const said of both.meant('running', 'rolling', 'previous')) {
    const comparesTwo = said.kind === 'previous' && callsAny(facts, '-', '/');
    if (!facts.spansRows && !comparesTwo)
      yield dropped(`The query does not compute ${both.quote(said)}.`);
  }
}

function* namedAggregates(both: Comparison): Generator<Mismatch> {
  for (const said of both.meant('aggregate')) {
    if (both.at(said, 'rank').length > 0 || both.echoes(said.from)) continue;
    const [subject] = both.startingAt(said.to, 'member');
    if (!computes(both.facts, said.aggregate) || isOtherPercentile(said, both.facts)) {
      // "Total price" may be a column that is a total already.
      yield dropped(
        `The query does not compute the ${both.quote(said)}.`,
        said.aggregate !== 'sum',
      );
    } else if (subject && isFiguredOtherwise(said, subject, both.facts)) {
      const span = { from: said.from, to: subject.to };
      yield dropped(`The query does not compute the ${both.quote(span)}.`);
    }
  }
}

function isOtherPercentile({ percentile }: Mention<'aggregate'>, { aggregates }: Facts): boolean {
  const taken = aggregates.filter(({ name }) => CARRIED_OUT_BY.percentile.test(name));
  const differs = ({ fraction = percentile }) => fraction !== percentile;
  return percentile !== undefined && taken.length > 0 && taken.every(differs);
}

/** The query aggregates the very number that was named, but only in some other way. */
function isFiguredOtherwise(
  { aggregate }: Mention<'aggregate'>,
  { target }: Mention<'member'>,
  facts: Facts,
): boolean {
  const fits = ({ name }: { name: string }) =>
    CARRIED_OUT_BY[aggregate].test(name) && name !== 'count';
  const own = facts.aggregates.filter(({ columns }) =>
    columns.some(
      (column) =>
        column.origin?.column.type === 'number' &&
        !isId(column) &&
        keyOf(column.name) === keyOf(columnOf(target)),
    ),
  );
  const isWorkedOutInSteps =
    facts.calls.has('/') ||
    facts.aggregates.some((each) => fits(each) && each.columns.some(({ origin }) => !origin));
  return own.length > 0 && !own.some(fits) && !isWorkedOutInSteps;
}

/** "How many" is also answered by a stored number, and "how many days" by a subtraction. */
function counts({ to }: Mention, both: Comparison): boolean {
  const readsFigure = both.facts.columns.some(
    (column) => column.origin?.column.type === 'number' && !isId(column) && both.traces(column),
  );
  const measuresTime =
    both.startingAt(to, 'grain', 'unit').length > 0 &&
    callsAny(both.facts, '-', 'date_diff', 'datediff', 'age');
  return computes(both.facts, 'count') || readsFigure || measuresTime;
}

function removesRepeats(facts: Facts): boolean {
  return (
    facts.distinct ||
    facts.grouped ||
    facts.aggregates.some(({ distinct }) => distinct) ||
    callsAny(facts, 'union', 'intersect', 'except')
  );
}

import type { Mention } from '../../grounding/index.js';
import { columnOf, keyOf, type Comparison } from './comparison.js';
import { dropped, type Mismatch } from './facts.js';

/** Each "for each", "by" and "monthly" of the question must split the query's figures. */
export function* droppedGroupings(both: Comparison): Generator<Mismatch> {
  const { grouped, aggregates } = both.facts;
  if (aggregates.length === 0) return;
  for (const said of both.meant('each', 'by', 'every')) {
    const next = both.startingAt(said.to, 'member', 'grain');
    if (!asksForGroups(said, next, both)) continue;
    const span = { from: said.from, to: next[0]?.to ?? said.to };
    if (!grouped || groupsByOthers(next, both))
      yield dropped(`The query does not group ${both.quote(span)}.`, !grouped);
  }
}

function asksForGroups(said: Mention, next: readonly Mention[], both: Comparison): boolean {
  // "Price per page" divides, "top 5 by price" ranks, and "books by old authors" only links.
  if (both.word(said.from) === 'per') return !both.facts.calls.has('/');
  if (said.kind !== 'by') return true;
  return next.length > 0 && both.facts.showsFigures && !both.says('rank', 'sort', 'value');
}

/** The words can only mean a column, and the query does not group by it. */
function groupsByOthers(next: readonly Mention[], both: Comparison): boolean {
  const columns = next.flatMap((mention) =>
    mention.kind === 'member' && mention.target.kind === 'dimension'
      ? keyOf(columnOf(mention.target))
      : [],
  );
  if (columns.length === 0 || columns.length < next.length) return false;
  return !both.facts.groups.some(({ name, origin }) =>
    columns.includes(keyOf(origin?.column.name ?? name)),
  );
}

import { cubeOf, type MetricQuery, type Quantity } from '../../semantic/index.js';
import type { Operand } from './clause.js';
import { ensure, type Draft } from './draft.js';
import type { Request } from './request.js';

export function order(
  { ranking, sort, says }: Request,
  draft: Draft,
  by: Operand | undefined,
  measures: readonly Quantity[],
): Pick<MetricQuery, 'order'> {
  if (ranking && by) {
    ensure(!sort || (!sort.by && sort.descending === ranking.descending));
    return { order: [{ by: by.quantity, descending: ranking.descending }] };
  }
  const { dimensions } = draft;
  if (!sort) {
    const inTime = dimensions.filter(({ member }) => /\.(year|month|day|hour)$/i.test(member));
    return inTime.length > 0 && measures.length > 0
      ? { order: inTime.map(({ member }) => ({ by: { member }, descending: false })) }
      : {};
  }
  const byName = says.has('alphabetical') || says.has('alphabetically');
  const [implied, rival] =
    measures.length > 0 && !byName ? measures : dimensions.map(({ member }) => ({ member }));
  const key = sort.by?.quantity ?? (rival ? undefined : implied);
  ensure(key);
  if (sort.by) {
    ensure(!draft.reach(cubeOf(sort.by.target)));
    ensure(
      measures.length === 0 ||
        sort.by.aggregated ||
        dimensions.some(({ member }) => member === key.member),
    );
  }
  return { order: [{ by: key, descending: sort.descending ?? sort.word.startsWith('rank') }] };
}

/**
 * "The top stores" are all of them in order, and "the stores with the most orders" those that share
 * first place. "The second highest" comes after all that tie for the highest.
 */
export function limitOf({ ranking, plural, sort }: Request): MetricQuery['limit'] {
  if (!ranking) return undefined;
  const { count, skip, isSaidOfThem } = ranking;
  if (skip) return { count: count ?? 1, skip, withTies: true };
  if (count !== undefined || !plural) return { count: count ?? 1 };
  // Those that tie have no order.
  ensure(!isSaidOfThem || !sort);
  return isSaidOfThem ? { count: 1, withTies: true } : undefined;
}

import { cubeOf } from '../../semantic/index.js';
import { countsDistinct, countsRows, type Operand } from './clause.js';
import type { Request } from './request.js';

const OPENER = /^(and|but|now|what|how|about|same|thing|just|only|ok|okay)$/;

/**
 * After "revenue by region", "and for online orders?" narrows the revenue, though "orders" is the
 * name of a count. Nothing if the words leave open which of the two is meant.
 */
export function asEdit(said: Request, earlier: Request): Request | undefined {
  const { operands, conditions, segments, says } = said;
  const [count, more] = operands;
  const asksHowMany = ['many', 'number', 'count', 'total'].some((word) => says.has(word));
  if (!count || more || asksHowMany || !(countsRows(count) || countsDistinct(count))) return said;
  const figures = [...earlier.operands, ...(earlier.ranking?.by ? [earlier.ranking.by] : [])];
  const countedThem = figures.every(
    (it) =>
      it.target === count.target ||
      (countsRows(it) &&
        countsRows(count) &&
        isWhole(it) &&
        cubeOf(it.target) === cubeOf(count.target)),
  );
  if (countedThem) return said;

  const isNarrowed = conditions.length + segments.length > 0;
  const isOfRows = /^(for|from|among|on|of|in)$/.test(
    [...says].find((it) => !OPENER.test(it)) ?? '',
  );
  // "Only online orders" and "what about trial users?" narrow too.
  const isNarrowing =
    countsDistinct(count) ||
    says.has('only') ||
    says.has('just') ||
    conditions.some(({ filter }) => filter.operator === 'not_in');
  if (isOfRows || (isNarrowed && isNarrowing))
    return isNarrowed && isWhole(count) ? { ...said, operands: [] } : undefined;
  return isNarrowed || says.has('only') || says.has('just') ? undefined : said;
}

const isWhole = ({ target }: Operand) => target.kind !== 'measure' || target.filters.length === 0;

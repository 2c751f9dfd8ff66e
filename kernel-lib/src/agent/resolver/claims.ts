import { cubeOf, type Cube } from '../../semantic/index.js';
import type { Placed } from './clause.js';
import { ensure } from './draft.js';
import { isCoordinated } from './head.js';

/** One thing that is said, or denied, of a subject. Each may be true by different related rows. */
export interface Claim {
  readonly clauses: readonly Placed[];
  readonly isDenied: boolean;
  /** True when the subject's own row settles it. */
  readonly isOwn: boolean;
}

export function cubeNamedBy(clause: Placed): Cube | undefined {
  const by = clause.kind === 'noun' && 'by' in clause.group ? clause.group.by : undefined;
  return by?.kind === 'cube' ? by : undefined;
}

/** The cube whose rows a clause tests one by one, or names. */
export function cubeTestedBy(clause: Placed, subject: Cube): string | undefined {
  if (clause.kind === 'condition')
    return clause.condition.aggregated ? undefined : cubeOf(clause.condition.target);
  if (clause.kind === 'segment') return clause.segment.cube;
  if (clause.kind === 'period') return clause.of?.cube;
  const named = cubeNamedBy(clause);
  return named === subject ? undefined : named?.name;
}

const counts = (clause: Placed) => clause.kind === 'condition' && clause.condition.aggregated;
const isOfAllRows = (clause: Placed) => counts(clause) || clause.kind === 'related';

function areAlike(one: Placed | undefined, other: Placed | undefined): boolean {
  if (one?.kind === 'period') return other?.kind === 'period';
  if (one?.kind === 'segment')
    return other?.kind === 'segment' && one.segment.cube === other.segment.cube;
  return (
    one?.kind === 'condition' &&
    other?.kind === 'condition' &&
    !one.condition.aggregated &&
    one.condition.target === other.condition.target
  );
}

/** The second of a pair is of the column that the first names, and follows the same words. */
function inPlaceOf(first: Placed, second: Placed): Placed {
  const place = { lead: first.lead, followsVerb: first.followsVerb };
  if (first.kind === 'period' && second.kind === 'period')
    return { ...second, ...place, of: first.of ?? second.of };
  if (first.kind !== 'condition' || second.kind !== 'condition') return { ...second, ...place };
  const named = first.condition.named || second.condition.named;
  return { ...second, ...place, condition: { ...second.condition, named } };
}

/** Throws `Doubtful` if it is unclear how far a claim reaches, or if none needs an inner query. */
export function splitClaims(
  said: readonly Placed[],
  isOwn: (clause: Placed) => boolean,
  isOfValues: boolean,
): Claim[] {
  const runs: { clauses: Placed[]; isDenied: boolean; isJoined: boolean }[] = [];
  for (const clause of said) {
    const last = runs.at(-1);
    const isDenied = clause.kind === 'denial';
    const isJoined = isCoordinated(clause);
    // Of "customers who bought products that were not returned", the last is said of the products.
    if (!isJoined && (isDenied || isOfAllRows(clause)))
      ensure(!last?.clauses.some((it) => cubeNamedBy(it) ?? isOfAllRows(it)));
    if (isDenied) ensure(!last?.isDenied || isJoined);
    const leavesOwn =
      last?.clauses[0] && !last.isDenied && last.clauses.every(isOwn) && !isOwn(clause);
    if (!last || isDenied || isJoined || leavesOwn) runs.push({ clauses: [], isDenied, isJoined });
    if (!isDenied) runs.at(-1)?.clauses.push(clause);
  }
  ensure(runs.every(({ clauses }) => clauses.length > 0));

  const claims: Claim[] = [];
  let hasPair = false;
  for (const { clauses, isDenied, isJoined } of runs) {
    const last = claims.at(-1);
    const [first, ...rest] = clauses as [Placed, ...Placed[]];
    const own = clauses.every(isOwn);
    const slot = last?.clauses.findLastIndex((it) => areAlike(it, first)) ?? -1;
    const twin = last?.clauses[slot];
    // "Tea but not milk in 2024": the words around the pair are said of both.
    if (last && twin && !last.isOwn && (rest.length === 0 || twin === last.clauses.at(-1))) {
      ensure(!last.isDenied || isDenied);
      const shared = [...last.clauses, ...rest];
      claims.splice(
        -1,
        1,
        { ...last, clauses: shared },
        { clauses: shared.with(slot, inPlaceOf(twin, first)), isDenied, isOwn: false },
      );
      hasPair = true;
      continue;
    }
    // "Orders over $100 and status open" may be said of one order.
    if (last && !last.isOwn && isJoined && !own)
      ensure(isDenied || (!last.isDenied && (clauses.some(isOfAllRows) || twin)));
    hasPair ||= twin !== undefined && !own && !last?.isOwn;
    // "Did not order in Germany" may or may not deny the place.
    if (isDenied) ensure(!clauses.some(isOwn) && !clauses.some(isNegative));
    claims.push({ clauses, isDenied, isOwn: own });
  }
  const picking = claims.filter((claim) => !claim.isOwn);
  ensure(
    hasPair ||
      picking.some(
        ({ isDenied, clauses }) =>
          (isDenied && !isOfValues) ||
          clauses.some(isOfValues ? counts : isOfAllRows) ||
          // A product is "sold out in Leeds" by one row of stock.
          (!isOfValues && clauses[0]?.kind === 'segment'),
      ),
  );
  return claims;
}

const isNegative = (clause: Placed) =>
  clause.kind === 'condition' && clause.condition.filter.operator.startsWith('not_in');

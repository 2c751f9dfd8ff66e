import type { Placed, Ranking } from './clause.js';
import type { Head } from './head.js';
import type { Request } from './request.js';

/** "The top 3 stores with the most orders" ranks once. */
export function withOneRanking(clauses: readonly Placed[]): readonly Placed[] {
  const ranks = clauses.filter((clause) => clause.kind === 'rank');
  // "Which stores have the most orders? Top 3."
  const [top, most] = ranks[0]?.ranking.by ? ranks.toReversed() : ranks;
  const isBare = top?.ranking.descending && !top.ranking.by && !top.ranking.about;
  if (
    !isBare ||
    !most?.ranking.by ||
    most.ranking.count !== undefined ||
    top.ranking.count === undefined
  )
    return clauses;
  const merged = { ...most, ranking: { ...most.ranking, count: top.ranking.count } };
  return clauses.flatMap((clause) => (clause === top ? [] : [clause === most ? merged : clause]));
}

/** What a question ranks or sorts by. Nothing if its words for that do not fit together. */
export function readOrdering(
  clauses: readonly Placed[],
  head: Head,
): Pick<Request, 'ranking' | 'sort'> | undefined {
  const sort = clauses.find((clause) => clause.kind === 'sort');
  const ranked = rankingIn(clauses);
  // "5 stores" are some five, unless they are ranked.
  if (head.count !== undefined && (!ranked || ranked.count !== undefined)) return undefined;
  const ranking = ranked && { ...ranked, count: ranked.count ?? head.count };
  const { by, descending } = sort ?? {};
  if (ranking && !ranking.by && !ranking.about && by) {
    if (by.target.kind === 'dimension' && by.target.type !== 'number') return undefined;
    if (descending === undefined) return { ranking: { ...ranking, by } };
    // "Rank the stores by margin, lowest first".
    if (!ranking.judged && (ranking.count === undefined || ranking.descending === descending))
      return { ranking: { ...ranking, by, descending } };
  }
  if (!by || descending !== undefined || sort?.word !== 'by')
    return { ranking: ranking?.usual ? { ...ranking, by: ranking.usual } : ranking, sort };
  // "Stores by revenue" ranks them all. With anything else, "by" groups.
  const isMetric =
    by.target.kind === 'measure' && !by.target.inferred && !by.target.type.startsWith('count');
  return !ranking && isMetric && head.plural && !clauses.some(({ kind }) => kind === 'quantity')
    ? { ranking: { descending: true, by } }
    : undefined;
}

function rankingIn(clauses: readonly Placed[]): Ranking | undefined {
  const at = clauses.findIndex(({ kind }) => kind === 'rank');
  const clause = clauses[at];
  if (clause?.kind !== 'rank') return undefined;
  const followsNoun = clauses.slice(0, at).some(({ kind }) => kind === 'noun');
  const isSaidOfThem =
    followsNoun && (clause.lead.length > 0 || clause.ranking.usual !== undefined);
  return { isSaidOfThem, ...clause.ranking };
}

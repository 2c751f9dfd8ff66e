import type { DateRange, Unit, Word } from '../../grounding/index.js';
import type { Dimension, SemanticModel } from '../../semantic/index.js';
import {
  type Change,
  type Clause,
  type Condition,
  type Operand,
  type Placed,
  type Ranking,
} from './clause.js';
import { readHead, type Head } from './head.js';
import { withImpliedSubject } from './implied-subject.js';
import { figuresStandTogether, isInPlace, ownersAreClear } from './word-order.js';

type Of<Kind extends Clause['kind']> = Extract<Clause, { kind: Kind }>;

/** What a question asks for, with word order settled. A follow-up edits this. */
export interface Request extends Omit<Head, 'count'> {
  readonly operands: readonly Operand[];
  readonly groups: readonly Of<'group'>[];
  readonly conditions: readonly Condition[];
  readonly segments: readonly Of<'segment'>['segment'][];
  readonly related?: Of<'related'>;
  /** True once `related` has been put as a condition. */
  readonly hasRelated?: boolean;
  readonly period?: Of<'period'>;
  readonly against?: Of<'against'>;
  readonly unit?: Unit;
  readonly ranking?: Ranking;
  readonly sort?: Of<'sort'>;
  readonly changes: readonly Change[];
  /** For words whose mere presence matters. */
  readonly says: ReadonlySet<string>;
  readonly opening: string;
}

/** Rejects clauses whose order says something that a metric query cannot. */
export function toRequest(
  said: readonly Placed[],
  words: readonly Word[],
  model: SemanticModel,
): Request | undefined {
  if (said.some(({ kind }) => kind === 'denial' || kind === 'portion')) return undefined;
  const clauses = withOneRanking(said);
  const all = <Kind extends Clause['kind']>(kind: Kind) =>
    clauses.filter((clause): clause is Placed<Kind> => clause.kind === kind);
  const once = (['period', 'against', 'rank', 'sort', 'related', 'unit'] as const).every(
    (kind) => all(kind).length <= 1,
  );
  const head =
    once && figuresStandTogether(clauses) && clauses.every(isInPlace)
      ? readHead(clauses, model)
      : undefined;
  const ordering = head && readOrdering(all('rank')[0]?.ranking, all('sort')[0], head.count);
  if (!head || !ordering) return undefined;
  if (!ownersAreClear(head.shown, clauses)) return undefined;
  const hasGrain = all('group').some((each) => !isTrend(each) && 'grain' in each.group);
  const request = {
    ...head,
    ...ordering,
    operands: all('quantity').map(({ operand }) => operand),
    // A trend is by month unless another grain is given.
    groups: all('group').filter((each) => !isTrend(each) || !hasGrain),
    conditions: all('condition').map((clause) => ({
      ...clause.condition,
      isObject: isObject(clause),
    })),
    unit: all('unit')[0]?.unit,
    segments: all('segment').map(({ segment }) => segment),
    related: all('related')[0],
    period: all('period')[0],
    against: all('against')[0],
    changes: all('change').map(({ change }) => change),
    says: new Set(words.map(({ folded }) => folded)),
    opening: words[0]?.folded ?? '',
  };
  return withImpliedSubject(request, model);
}

/** "The top 3 stores with the most orders" ranks once. */
function withOneRanking(clauses: readonly Placed[]): readonly Placed[] {
  const [top, most] = clauses.filter((clause) => clause.kind === 'rank');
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

/** "Live in Denver" tells where a thing is, which the place of a related row does not. */
const isObject = ({ followsVerb, lead }: Placed) =>
  followsVerb === true && !/\b(in|from|at)( the)?$/.test(lead.join(' '));

/** The dates that a request names, for its own rows or for those that pick them. */
export function periodOf({ period, conditions }: Request): DateRange | undefined {
  const inner = new Set(conditions.flatMap((condition) => condition.inner?.period ?? []));
  return period?.range ?? (inner.size === 1 ? [...inner][0] : undefined);
}

const isTrend = ({ word }: Placed<'group'>) => word === 'trend' || word === 'over time';

function readOrdering(
  ranked: Ranking | undefined,
  sort: Of<'sort'> | undefined,
  count: number | undefined,
): Pick<Request, 'ranking' | 'sort'> | undefined {
  // "5 stores" are some five, unless they are ranked.
  if (count !== undefined && (!ranked || ranked.count !== undefined)) return undefined;
  const ranking = ranked && { ...ranked, count: ranked.count ?? count };
  const by = sort?.descending === undefined ? sort?.by : undefined;
  if (ranking && !ranking.by && !ranking.about && by) {
    return by.target.kind === 'dimension' && by.target.type !== 'number'
      ? undefined
      : { ranking: { ...ranking, by } };
  }
  // With nothing ranked, "by" groups.
  return by && sort?.word === 'by' ? undefined : { ranking, sort };
}

export function shownColumns({ shown }: Request): Dimension[] {
  return shown.flatMap((group) =>
    'by' in group && group.by.kind === 'dimension' ? [group.by] : [],
  );
}

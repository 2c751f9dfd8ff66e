import { namesAnAmount, type Word } from '../../grounding/index.js';
import type { Dimension, SemanticModel } from '../../semantic/index.js';
import { goesAgainst } from '../direction.js';
import {
  countOf,
  type Change,
  type Clause,
  type Condition,
  type Operand,
  type Placed,
  type Ranking,
} from './clause.js';
import { isCoordinated, meaningfulLead, readHead, type Head } from './head.js';

type Of<Kind extends Clause['kind']> = Extract<Clause, { kind: Kind }>;

/** What a question asks for, with word order settled. A follow-up edits this. */
export interface Request extends Omit<Head, 'count'> {
  readonly operands: readonly Operand[];
  readonly groups: readonly Of<'group'>[];
  readonly conditions: readonly Condition[];
  readonly segments: readonly Of<'segment'>['segment'][];
  readonly period?: Of<'period'>;
  readonly against?: Of<'against'>;
  readonly ranking?: Ranking;
  readonly sort?: Of<'sort'>;
  readonly changes: readonly Change[];
  /** For words whose mere presence matters. */
  readonly says: ReadonlySet<string>;
  readonly opening: string;
}

/** Rejects clauses whose order says something that a metric query cannot. */
export function toRequest(
  clauses: readonly Placed[],
  words: readonly Word[],
  model: SemanticModel,
): Request | undefined {
  const all = <Kind extends Clause['kind']>(kind: Kind) =>
    clauses.filter((clause): clause is Placed<Kind> => clause.kind === kind);
  const once = (['period', 'against', 'rank', 'sort'] as const).every(
    (kind) => all(kind).length <= 1,
  );
  const head =
    once && figuresStandTogether(clauses) && clauses.every(isInPlace)
      ? readHead(clauses, model)
      : undefined;
  const ordering = head && readOrdering(all('rank')[0]?.ranking, all('sort')[0], head.count);
  if (!head || !ordering) return undefined;
  const hasGrain = all('group').some((each) => !isTrend(each) && 'grain' in each.group);
  return countingItsNoun({
    ...head,
    ...ordering,
    operands: all('quantity').map(({ operand }) => operand),
    // A trend is by month unless another grain is given.
    groups: all('group').filter((each) => !isTrend(each) || !hasGrain),
    conditions: all('condition').map(({ condition }) => condition),
    segments: all('segment').map(({ segment }) => segment),
    period: all('period')[0],
    against: all('against')[0],
    changes: all('change').map(({ change }) => change),
    says: new Set(words.map(({ folded }) => folded)),
    opening: words[0]?.folded ?? '',
  });
}

const isTrend = ({ word }: Placed<'group'>) => word === 'trend' || word === 'over time';
const narrows = (clause?: Placed) => clause?.kind === 'condition' || clause?.kind === 'segment';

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

/** "Flights per month" counts the flights. */
function countingItsNoun(request: Request): Request {
  const { entity, plural, shown, operands, groups, ranking, sort, opening, conditions } = request;
  const isBare =
    shown.length === 0 &&
    operands.length === 0 &&
    !ranking &&
    !sort &&
    conditions.every(({ aggregated }) => !aggregated);
  if (
    !entity ||
    !plural ||
    namesAnAmount(entity) ||
    !isBare ||
    groups.length === 0 ||
    /^(list|which|what|who|find)$/.test(opening)
  )
    return request;
  return { ...request, entity: undefined, operands: [countOf(entity)] };
}

/** In "except Android phones" the negation covers both words. */
function followsNegation({ lead }: Placed, before: Placed | undefined): boolean {
  return (
    lead.length === 0 &&
    before?.kind === 'condition' &&
    before.condition.filter.operator.startsWith('not')
  );
}

function isInPlace(clause: Placed, at: number, clauses: readonly Placed[]): boolean {
  const before = clauses[at - 1];
  switch (clause.kind) {
    case 'condition':
      if (followsNegation(clause, before)) return false;
      return (
        clause.condition.named ||
        !goesAgainst(meaningfulLead(clause).at(-1), clause.condition.target.name)
      );
    case 'segment':
    case 'period':
      return !followsNegation(clause, before);
    case 'rank':
      // "The title and the highest price" may be two things.
      return !before || !isCoordinated(clause);
    case 'change':
      // "The online share" is a part of each group, not a group's part.
      return clause.change.kind !== 'share' || !narrows(before);
    case 'quantity': {
      // "Customers with online orders" does not ask for each one's number of orders.
      const subject = clauses.findLast((other, where) => where < at && !narrows(other));
      const follows = clauses.slice(subject ? clauses.indexOf(subject) + 1 : at, at + 1);
      return (
        subject?.kind !== 'noun' ||
        follows.every((each) => isCoordinated(each) || meaningfulLead(each).length === 0)
      );
    }
    case 'context':
      return (
        /^(for|of|among|from)$/.test(
          [clause, before].flatMap((each) => (each ? meaningfulLead(each) : [])).at(0) ?? '',
        ) && clauses.slice(0, at).some(({ kind }) => kind === 'quantity')
      );
    default:
      return true;
  }
}

/** In "revenue in the West and orders in the East" each figure has its own condition. */
function figuresStandTogether(clauses: readonly Placed[]): boolean {
  const first = clauses.findIndex(({ kind }) => kind === 'quantity');
  const last = clauses.findLastIndex(({ kind }) => kind === 'quantity');
  if (first === last) return true;
  if (narrows(clauses[first - 1]) && clauses[first]?.lead.length === 0) return false;
  if (narrows(clauses[last + 1]) && clauses[last + 1]?.lead.length === 0) return false;
  return clauses.slice(first + 1, last + 1).every((clause, at) => {
    if (clause.kind !== 'quantity') return clause.kind === 'noun';
    const before = clauses[first + at];
    const sharesWords =
      before?.kind === 'quantity' &&
      [before, clause].every(({ operand }) => operand.quantity.aggregate);
    return isCoordinated(clause) || (sharesWords && clause.lead.length === 0);
  });
}

export function shownColumns({ shown }: Request): Dimension[] {
  return shown.flatMap((group) =>
    'by' in group && group.by.kind === 'dimension' ? [group.by] : [],
  );
}

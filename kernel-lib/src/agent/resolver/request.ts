import { COMPARING, day, type DateRange, type Unit, type Word } from '../../grounding/index.js';
import type { Dimension, SemanticModel } from '../../semantic/index.js';
import {
  type Change,
  type Clause,
  type Condition,
  type Operand,
  type Placed,
  type Ranking,
} from './clause.js';
import { meaningfulLead, readHead, type Head } from './head.js';
import { withImpliedSubject } from './implied-subject.js';
import { readOrdering, withOneRanking } from './ordering.js';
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
  /** True when the words ask for figures side by side. */
  readonly compares: boolean;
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
  const ordering = head && readOrdering(clauses, head);
  if (!head || !ordering) return undefined;
  if (!ownersAreClear(head.shown, clauses)) return undefined;
  // In "compare revenue by region with last year", the year is not the revenue's.
  const isHeldAgainst = (it: Placed) =>
    /^(period|condition)$/.test(it.kind) && /^(to|with)$/.test(meaningfulLead(it).at(-1) ?? '');
  if (words.some(({ folded }) => folded.startsWith('compar')) && clauses.some(isHeldAgainst))
    return undefined;
  const hasGrain = all('group').some((each) => !isTrend(each) && 'grain' in each.group);
  const [period] = all('period');
  const request = {
    ...head,
    ...ordering,
    operands: all('quantity').map(({ operand }) => operand),
    groups: all('group').flatMap((each) =>
      !isTrend(each) ? each : hasGrain ? [] : inGrainOf(each, period?.range),
    ),
    conditions: all('condition').map((clause) => ({
      ...clause.condition,
      isObject: isObject(clause),
      preposition: meaningfulLead(clause).at(-1),
    })),
    unit: all('unit')[0]?.unit,
    segments: all('segment').map(({ segment }) => segment),
    related: all('related')[0],
    period,
    against: all('against')[0],
    changes: all('change').map(({ change }) => change),
    says: new Set(words.map(({ folded }) => folded)),
    compares: words.some(
      ({ folded }) => COMPARING.test(folded) || /^(separately|respectively)$/.test(folded),
    ),
    opening: openingOf(words, said),
  };
  return withImpliedSubject(request, model);
}

/** "Live in Denver" tells where a thing is, which the place of a related row does not. */
const isObject = ({ followsVerb, lead }: Placed) =>
  followsVerb === true && !/\b(in|from|at)( the)?$/.test(lead.join(' '));

/** The dates that a request names, for its own rows or for those that pick them. */
export function periodOf({ period, conditions }: Request): DateRange | undefined {
  const inner = new Set(conditions.flatMap((condition) => condition.inner?.period ?? []));
  return period?.range ?? (inner.size === 1 ? [...inner][0] : undefined);
}

const isTrend = ({ word }: Placed<'group'>) => /^(trend|over time)/.test(word);

/** A trend is by month, unless its period is too short for that. */
function inGrainOf(
  trend: Placed<'group'>,
  { from, before }: Partial<DateRange> = {},
): Placed<'group'> {
  const days = from && before ? day(before).diff(day(from), 'days').days : Infinity;
  return days > 62 ? trend : { ...trend, group: { grain: days > 31 ? 'week' : 'day' } };
}

/** The word that tells the kind of question, after any chat. */
function openingOf(words: readonly Word[], [first]: readonly Placed[]): string {
  const lead = words.slice(0, (first?.lead.join(' ').split(' ').filter(Boolean).length ?? 0) + 1);
  return (
    (lead.find(({ folded }) => /^(how|what|which|who|list|find)$/.test(folded)) ?? words[0])
      ?.folded ?? ''
  );
}

export function shownColumns({ shown }: Pick<Request, 'shown'>): Dimension[] {
  return shown.flatMap((group) =>
    'by' in group && group.by.kind === 'dimension' ? [group.by] : [],
  );
}

/** What the question opens with, and what it groups by. */
export function allGroups({ shown, groups }: Request): Request['shown'] {
  return [...shown, ...groups.map(({ group }) => group)];
}

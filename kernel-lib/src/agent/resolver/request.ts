import type { Word } from '../../grounding/index.js';
import type { Cube, Dimension, SemanticModel } from '../../semantic/index.js';
import { isSameThing } from './draft.js';
import { goesAgainst } from '../direction.js';
import {
  cubeOf,
  type Change,
  type Clause,
  type Condition,
  type Group,
  type Operand,
  type Placed,
  type Ranking,
} from './clause.js';

type Of<Kind extends Clause['kind']> = Extract<Clause, { kind: Kind }>;

/** What a question asks for, with word order settled. A follow-up edits this. */
export interface Request {
  readonly operands: readonly Operand[];
  /** The columns asked for by name, and the cube whose rows they describe. */
  readonly shown: readonly Group[];
  readonly entity?: Cube;
  /** Cubes that were named only to say whose column is meant. */
  readonly context: readonly Cube[];
  readonly plural: boolean;
  readonly distinct: boolean;
  readonly groups: readonly Of<'group'>[];
  readonly conditions: readonly Condition[];
  readonly segments: readonly Of<'segment'>['segment'][];
  readonly period?: Of<'period'>;
  readonly against?: Of<'against'>;
  readonly ranking?: Ranking;
  readonly sort?: Of<'sort'>;
  readonly changes: readonly Change[];
  /** Words whose mere presence matters. */
  readonly says: ReadonlySet<string>;
}

const OWNING = /^(of|for|from|in|among)$/;
const JOINING = /^(and|,|&|as well as|along with|together with)$/;
const ARTICLE = /^(the|a|an|all|their|its|our)$/;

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
  if (!once || !figuresStandTogether(clauses) || !all('condition').every(goesItsWay))
    return undefined;
  // "The title and the highest price" may be two things.
  if (all('rank').some((rank) => rank !== clauses[0] && isCoordinated(rank))) return undefined;
  const head = readHead(clauses, model);
  if (!head) return undefined;

  let [ranking, sort] = [all('rank')[0]?.ranking, all('sort')[0]];
  if (ranking && !ranking.by && !ranking.about && sort?.by && sort.descending === undefined) {
    if (sort.by.target.kind === 'dimension' && sort.by.target.type !== 'number') return undefined;
    [ranking, sort] = [{ ...ranking, by: sort.by }, undefined];
  }
  // With nothing ranked, "by" groups.
  if (sort?.word === 'by' && sort.descending === undefined) return undefined;
  return {
    ...head,
    operands: all('quantity').map(({ operand }) => operand),
    // A trend is by month unless another grain is given.
    groups: all('group').filter(
      (group, _, groups) =>
        !isTrend(group) || !groups.some((other) => other !== group && 'grain' in other.group),
    ),
    conditions: all('condition').map(({ condition }) => condition),
    segments: all('segment').map(({ segment }) => segment),
    period: all('period')[0],
    against: all('against')[0],
    ranking,
    sort,
    changes: all('change').map(({ change }) => change),
    says: new Set(words.map(({ folded }) => folded)),
  };
}

const isTrend = ({ word }: Placed<'group'>) => word === 'trend' || word === 'over time';
const meaningfulLead = ({ lead }: Placed) => lead.filter((word) => !ARTICLE.test(word));
const isCoordinated = (clause: Placed) => meaningfulLead(clause).some((word) => JOINING.test(word));

/** In "revenue in the West and orders in the East" each figure has its own condition. */
function figuresStandTogether(clauses: readonly Placed[]): boolean {
  const first = clauses.findIndex(({ kind }) => kind === 'quantity');
  const last = clauses.findLastIndex(({ kind }) => kind === 'quantity');
  if (first === last) return true;
  const narrows = (clause?: Placed) => clause?.kind === 'condition' || clause?.kind === 'segment';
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

function goesItsWay(clause: Placed<'condition'>): boolean {
  const { target, named } = clause.condition;
  return named || !goesAgainst(meaningfulLead(clause).at(-1), target.name);
}

/** In "200 seats" and "the Kitchen category" the noun belongs to what stands before it. */
function claimsNoun(clause: Placed | undefined, isCube: boolean): boolean {
  if (clause?.kind !== 'condition') return false;
  const { filter, named } = clause.condition;
  return typeof filter.values[0] === 'number' || (named && !isCube);
}

/** The nouns that open a question are what it shows; later ones may only name a cube. */
function readHead(clauses: readonly Placed[], model: SemanticModel) {
  const shown: Group[] = [];
  const context: Cube[] = [];
  let entity: Cube | undefined;
  let [plural, distinct, open] = [false, false, true];
  for (const [at, clause] of clauses.entries()) {
    const before = clauses[at - 1];
    if (clause.kind !== 'noun') {
      const begun = shown.length > 0 || entity !== undefined;
      // Modifiers may stand between "of" and its noun: "names of French singers".
      const isModifier = clauses[at + 1]?.kind === 'noun' && clauses[at + 1]?.lead.length === 0;
      if ((begun || clause.kind === 'quantity') && !isModifier) open = false;
      continue;
    }
    const by = 'by' in clause.group ? clause.group.by : undefined;
    const lead = meaningfulLead(clause);
    if (lead.length === 0 && claimsNoun(before, by?.kind === 'cube')) return undefined;
    if (by?.kind === 'cube') {
      const ownsShown = shown.every(
        (group) => 'by' in group && isSameThing(model, by.name, cubeOf(group.by)),
      );
      const follows = shown.length === 0 || lead.length === 0 || OWNING.test(lead.at(-1) ?? '');
      if (isCoordinated(clause) && at > 0 && before?.kind !== 'group') return undefined;
      // In "the name of the store" the name is the store's.
      if (open && !entity && !ownsShown && /^(of|for)$/.test(lead.at(-1) ?? '')) return undefined;

      if (open && !entity && ownsShown && follows && before?.kind !== 'quantity') {
        [entity, plural] = [by, clause.plural];
      } else context.push(by);
      open &&= shown.length === 0;
    } else {
      const isFirst = open && shown.length === 0 && !entity && before?.kind !== 'quantity';
      const continues =
        isCoordinated(clause) &&
        (before?.kind === 'quantity' || (before?.kind === 'noun' && !entity));
      // "The top customers, with email".
      const isExtra =
        at === clauses.length - 1 &&
        lead.at(-1) === 'with' &&
        by?.cube === entity?.name &&
        clauses.some(({ kind }) => kind === 'rank');
      if (isExtra && entity && shown.length === 0) shown.push({ by: entity });
      else if (!isFirst && !continues && !isExtra) return undefined;
      if (isFirst) plural = clause.plural;
      shown.push(clause.group);
    }
    distinct ||= clause.distinct;
  }
  return { shown, entity, context, plural, distinct };
}

export function shownColumns({ shown }: Request): Dimension[] {
  return shown.flatMap((group) =>
    'by' in group && group.by.kind === 'dimension' ? [group.by] : [],
  );
}

import type { DateRange, Unit } from '../../grounding/index.js';
import type {
  Cube,
  Dimension,
  Filter,
  Grain,
  Measure,
  Quantity,
  Segment,
} from '../../semantic/index.js';

/** Something that has a figure: a measure, an aggregate, a count of rows, or a plain column. */
export interface Operand {
  readonly quantity: Quantity;
  readonly target: Cube | Dimension | Measure;
  /** False for a plain column, which has one value a row. */
  readonly aggregated: boolean;
}

export interface Condition {
  readonly filter: Filter;
  readonly target: Operand['target'];
  readonly aggregated: boolean;
  /** True when the question names the column, and not just its value. */
  readonly named: boolean;
  /** True when a cube's name is among its words, as in "shops in Leeds". */
  readonly namesCube?: boolean;
  /** True when only "no" or "a" says that the column is empty or filled. */
  readonly isTacit?: boolean;
  /** True for a flag that is asked not to be set, or a deed that is said not to be done. */
  readonly isDenied?: boolean;
  /** True when it stands for a related row, or for the lack of any. */
  readonly isWitness?: boolean;
  /** True for a sum of money whose column names no currency. */
  readonly assumesCurrency?: boolean;
  /** True when an average is taken over all rows, though the words do not say over which. */
  readonly assumesAll?: boolean;
  /** True when only the unit says which column is meant. */
  readonly isImplied?: boolean;
  /** True when the value stands for its rows, as in "the cheapest toy". */
  readonly isNoun?: boolean;
  /** How the values of a list were joined. */
  readonly joinedBy?: 'and' | 'or' | 'versus';
  /** True when a verb leads to the value, as in "play tennis". */
  readonly isObject?: boolean;
  /** The little word before it, as in "from Lyon". */
  readonly preposition?: string;
  /** True for a name that must be one row's, as in "older than Nancy". */
  readonly namesOneRow?: boolean;
  /** For a test by an inner query: the conditions and the period that went into it. */
  readonly inner?: { readonly conditions: readonly Condition[]; readonly period?: DateRange };
}

export type Group =
  /** `isQualified`: the column came after its cube's name, as in "genre name". `isOwned`: before it. */
  | { readonly by: Cube | Dimension; readonly isQualified?: boolean; readonly isOwned?: boolean }
  | { readonly grain: Grain; readonly of?: Dimension };

export interface Ranking {
  readonly descending: boolean;
  readonly count?: number;
  /** One for "second highest". */
  readonly skip?: number;
  readonly by?: Operand;
  /** Names of the column that an adjective implies. */
  readonly about?: readonly string[];
  /** With this, `descending` means the best or the fastest first, whichever end that is. */
  readonly judged?: 'merit' | 'speed';
  /** What it goes by, if the question does not say. */
  readonly usual?: Operand;
  /** True when it is said of the things, as in "which stores have the most orders". */
  readonly isSaidOfThem?: boolean;
}

export type Change =
  | { readonly kind: 'share' | 'running' }
  | { readonly kind: 'previous'; readonly offset: Grain }
  | { readonly kind: 'rolling'; readonly periods: number; readonly grain: Grain };

export type Clause =
  | { readonly kind: 'quantity'; readonly operand: Operand }
  /** A noun that is not counted: what is listed or ranked, or just whose column is meant. */
  | {
      readonly kind: 'noun';
      readonly group: Group;
      readonly plural: boolean;
      readonly distinct: boolean;
      readonly count?: number;
    }
  | { readonly kind: 'context'; readonly cube: Cube }
  | { readonly kind: 'related'; readonly cube: Cube; readonly exists: boolean }
  | { readonly kind: 'group'; readonly group: Group; readonly word: string }
  | { readonly kind: 'condition'; readonly condition: Condition }
  | { readonly kind: 'segment'; readonly segment: Segment }
  | { readonly kind: 'period'; readonly range: DateRange; readonly of?: Dimension }
  | { readonly kind: 'against'; readonly range: DateRange }
  | { readonly kind: 'rank'; readonly ranking: Ranking }
  | {
      readonly kind: 'sort';
      readonly by?: Operand;
      readonly descending?: boolean;
      readonly word: string;
    }
  | { readonly kind: 'unit'; readonly unit: Unit }
  /** "Did not", before what was not done. `of` repeats the subject, as in "except stores that". */
  | { readonly kind: 'denial'; readonly of?: Cube }
  /** "Percentage of", before the whole and its part. */
  | { readonly kind: 'portion'; readonly isPercent: boolean }
  | { readonly kind: 'change'; readonly change: Change };

/** A clause, with the little words that came before it. */
export type Placed<Kind extends Clause['kind'] = Clause['kind']> = Extract<
  Clause,
  { kind: Kind }
> & {
  readonly lead: readonly string[];
  /** True when a verb is among them. */
  readonly followsVerb?: boolean;
};

function aggregateOf({ quantity, target }: Operand) {
  return quantity.aggregate ?? (target.kind === 'measure' ? target.type : undefined);
}

export const countsRows = (operand: Operand) => aggregateOf(operand) === 'count';
export const countsDistinct = (operand: Operand) => aggregateOf(operand) === 'count_distinct';

/** True when it matters how often each row is taken. */
export const isAdditive = (operand: Operand) =>
  /^(sum|avg|percentile)$/.test(aggregateOf(operand) ?? '');

/** The project's own count of all rows, if it has one. */
export function countOf(cube: Cube): Operand {
  const own = cube.measures.find(
    (each) =>
      each.type === 'count' &&
      !each.sql &&
      each.filters.length === 0 &&
      each.public &&
      !each.inferred,
  );
  if (own) return { quantity: { member: own.path }, target: own, aggregated: true };
  return { quantity: { member: cube.name, aggregate: 'count' }, target: cube, aggregated: true };
}

export function plainColumn(dimension: Dimension): Operand {
  return { quantity: { member: dimension.path }, target: dimension, aggregated: false };
}

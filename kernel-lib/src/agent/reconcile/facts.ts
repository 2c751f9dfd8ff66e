import type { ColumnUse, Expression, Literal } from '../../protocol/index.js';

export type UsedColumn = Pick<ColumnUse, 'name' | 'origin'>;

/** A comparison of something with fixed values. */
export interface Test {
  readonly columns: readonly UsedColumn[];
  /** As in the outline, turned so that the values stand on the right, and with `<>` as a negated `=`. */
  readonly operator: string;
  readonly negated: boolean;
  readonly literals: readonly Literal[];
  /** The left side, where the right has nothing but values. A plan's tests have none. */
  readonly subject?: Expression;
}

export interface Figure {
  readonly name: string;
  readonly columns: readonly UsedColumn[];
  readonly distinct: boolean;
  /** Which percentile it is, from 0 to 1, where the query gives a number. */
  readonly fraction?: number;
}

/** What a query does, in the terms in which a question can be held against it. */
export interface Facts {
  readonly tables: readonly string[];
  readonly columns: readonly UsedColumn[];
  readonly tests: readonly Test[];
  readonly literals: readonly Literal[];
  readonly aggregates: readonly Figure[];
  /** True when the result shows an aggregate, rather than only choosing rows by one. */
  readonly showsFigures: boolean;
  /** True when the outermost SELECT folds all its rows into one. */
  readonly isOneRow: boolean;
  /** True when a row can draw on other rows: through a window, a subquery or a join to itself. */
  readonly spansRows: boolean;
  /** The `<` and `>` by which it compares with a subquery, turned so that this stands on the right. */
  readonly contrasts: readonly string[];
  /** Every function and operator. */
  readonly calls: ReadonlySet<string>;
  readonly excludes: boolean;
  /** True when it takes one set of rows away from another, so that a plain test may serve to exclude. */
  readonly subtracts: boolean;
  /** Columns that must be null, other than to find the rows that an outer join did not match. */
  readonly missing: readonly UsedColumn[];
  readonly distinct: boolean;
  readonly groups: readonly UsedColumn[];
  readonly grouped: boolean;
  /** For each ORDER BY, whether its first key descends. */
  readonly descending: readonly boolean[];
  readonly limits: readonly number[];
  readonly offsets: readonly number[];
}

/** The part of a query that a rule can take out or write again. */
export interface Flaw {
  /** The first three are to spare. `join` is off its keys, and `unlimited` only sorts. */
  readonly kind:
    'table' | 'value' | 'limit' | 'join' | 'unnamed-groups' | 'unlimited' | 'repeats' | 'label';
  /** The tables or values concerned. */
  readonly names?: readonly string[];
}

export interface Mismatch {
  readonly kind: 'dropped' | 'invented' | 'join' | 'absent-value' | 'no-table' | 'empty';
  /** A sentence for the model and for the person alike. */
  readonly text: string;
  /** False when a second attempt that finds the same rows may clear it. */
  readonly firm: boolean;
  readonly flaw?: Flaw;
}

export function dropped(text: string, firm = true, flaw?: Flaw): Mismatch {
  return { kind: 'dropped', text, firm, flaw };
}

export function invented(text: string, firm = true, flaw?: Flaw): Mismatch {
  return { kind: 'invented', text, firm, flaw };
}

export function onceEach(mismatches: readonly Mismatch[]): Mismatch[] {
  return [...new Map(mismatches.map((mismatch) => [mismatch.text, mismatch])).values()];
}

/** Whether the query calls any of these functions or operators. */
export const callsAny = ({ calls }: Facts, ...names: string[]) =>
  names.some((name) => calls.has(name));

export const isId = ({ name }: UsedColumn) => /id$/i.test(name);
export const isKey = ({ name }: UsedColumn) => /(id|code)$/i.test(name);

/** True for a test of something that the query worked out, such as a count or a row's rank. */
export const isComputed = ({ columns, subject }: Test) =>
  subject?.kind === 'call' && (subject.aggregate ?? subject.window)
    ? true
    : columns.every(({ origin }) => !origin);

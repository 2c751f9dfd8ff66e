import type { ColumnUse, Literal } from '../../protocol/index.js';

export type UsedColumn = Pick<ColumnUse, 'name' | 'origin'>;

/** A comparison of something with fixed values. */
export interface Test {
  readonly columns: readonly UsedColumn[];
  /** As in the outline, turned so that the values stand on the right, and with `<>` as a negated `=`. */
  readonly operator: string;
  readonly negated: boolean;
  readonly literals: readonly Literal[];
  /** True when the left side is a stored column and nothing more. */
  readonly plain: boolean;
}

/** What a query does, in the terms in which a question can be held against it. */
export interface Facts {
  readonly tables: readonly string[];
  readonly columns: readonly UsedColumn[];
  readonly tests: readonly Test[];
  readonly literals: readonly Literal[];
  readonly aggregates: readonly {
    readonly name: string;
    readonly columns: readonly UsedColumn[];
    readonly distinct: boolean;
  }[];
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

export interface Mismatch {
  readonly kind: 'dropped' | 'invented' | 'join' | 'absent-value' | 'no-table';
  /** A sentence for the model and for the person alike. */
  readonly text: string;
  /** False when a second attempt that finds the same rows may clear it. */
  readonly firm: boolean;
}

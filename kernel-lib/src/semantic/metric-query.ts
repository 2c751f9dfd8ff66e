import type { Aggregate } from './model.js';

export type Grain = 'hour' | 'day' | 'week' | 'month' | 'quarter' | 'year';

/** A defined measure, or an aggregate of a dimension. `count` of a cube's name counts its rows. */
export interface Quantity {
  readonly member: string;
  readonly aggregate?: Aggregate;
  readonly percentile?: number;
  /** Only these of the query's rows count. */
  readonly where?: RowTests;
  /** What it is divided by. */
  readonly per?: Quantity;
  readonly unit?: Conversion;
}

/** A value is multiplied by `factor`, and is then in the unit of this name. */
export interface Conversion {
  readonly name: string;
  readonly factor: number;
}

export type RowTests = Pick<MetricQuery, 'filters' | 'segments' | 'periods'>;

export interface Grouping {
  readonly member: string;
  readonly grain?: Grain;
  readonly unit?: Conversion;
}

export type Operator =
  /** Any of the values; `not_in` keeps rows where the member is null. */
  | 'in'
  | 'not_in'
  | 'gt'
  | 'gte'
  | 'lt'
  | 'lte'
  /** Both ends included. */
  | 'between'
  /** The text operators ignore case. */
  | 'contains'
  | 'not_contains'
  | 'starts_with'
  | 'ends_with'
  | 'is_null'
  | 'not_null';

/** On a dimension it selects rows; on a measure or aggregate it selects groups. */
export interface Filter extends Quantity {
  readonly operator: Operator;
  readonly values: readonly (string | number | boolean)[];
  /**
   * In place of `values`: a query of one dimension for `in` and `not_in`, or of one measure for a
   * comparison. It reads all the rows, whatever else the outer query filters by.
   */
  readonly query?: MetricQuery;
  /** A row that passes any of these passes too. */
  readonly or?: readonly Filter[];
}

/** ISO dates in the project's time zone. `from` is included and `before` is not. */
export interface Period {
  readonly member: string;
  readonly from?: string;
  readonly before?: string;
}

/** Adds columns computed from one of the query's measures, given by its index. */
export type Calculation = { readonly measure: number } &
  /** Of the total over all groups, before any limit; within each period if there is a grain. */
  (
    | { readonly kind: 'share' }
    /** The value one `offset` earlier, the change and the relative change. */
    | { readonly kind: 'previous'; readonly offset: Grain }
    | { readonly kind: 'running' }
    | { readonly kind: 'rolling'; readonly periods: number }
  );

/** A question in the model's terms. It is plain JSON, so that it can be stored and edited. */
export interface MetricQuery {
  readonly measures: readonly Quantity[];
  readonly dimensions: readonly Grouping[];
  readonly filters?: readonly Filter[];
  readonly segments?: readonly string[];
  readonly periods?: readonly Period[];
  readonly calculations?: readonly Calculation[];
  /** Keys may be left out of the result. Default: time ascending, else the first measure descending. */
  readonly order?: readonly { readonly by: Quantity; readonly descending: boolean }[];
  /** `per` names dimensions within which the first `count` rows are kept. */
  readonly limit?: {
    readonly count: number;
    readonly per?: readonly string[];
    /** How many come before the first that is kept. */
    readonly skip?: number;
    /** Rows that tie share a place, and are all kept. */
    readonly withTies?: boolean;
  };
  /**
   * Dimensions that keep groups apart without being shown, such as a customer's id beside the name.
   */
  readonly keys?: readonly string[];
  /** With no measures: list this cube's rows, one each, in place of distinct combinations. */
  readonly rowsOf?: string;
}

export interface Calendar {
  readonly timeZone: string;
  /** 1 is Monday and 7 is Sunday. */
  readonly weekStart: number;
  /** The month, from 1, in which the fiscal year starts. Quarters and years follow it. */
  readonly fiscalYearStart: number;
}

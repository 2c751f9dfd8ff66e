import type { CatalogColumn, CatalogTable } from './catalog.js';

/** A parsed query, the same for every engine: for reading what it does, never for running it. */
export type QueryOutline = SelectOutline | SetOutline;

interface Ordered {
  readonly ctes: readonly QueryOutline[];
  readonly orderBy: readonly { readonly by: Expression; readonly descending: boolean }[];
  /** As written, before the row cap. */
  readonly limit?: number;
  readonly offset?: number;
}

export interface SelectOutline extends Ordered {
  readonly kind: 'select';
  readonly distinct: boolean;
  readonly items: readonly { readonly value: Expression; readonly alias?: string }[];
  /** Everything in FROM, with joins flattened. */
  readonly sources: readonly Source[];
  /** Every ON condition; USING and NATURAL appear as equalities. */
  readonly joinConditions: readonly Expression[];
  readonly where?: Expression;
  /** In GROUP BY and ORDER BY, positions, aliases and ALL are replaced by the items they mean. */
  readonly groupBy: readonly Expression[];
  /** HAVING, and QUALIFY. */
  readonly having?: Expression;
}

export interface SetOutline extends Ordered {
  readonly kind: 'union' | 'intersect' | 'except';
  readonly parts: readonly QueryOutline[];
}

export interface Source {
  readonly alias: string;
  readonly join: 'first' | 'inner' | 'outer' | 'cross' | 'semi' | 'anti';
  readonly table?: CatalogTable;
  /** A subquery, or the body of the CTE that it names. Neither is set for VALUES or a function. */
  readonly query?: QueryOutline;
}

export type Expression = ColumnUse | Literal | Call | Subquery | { readonly kind: 'star' };

export interface ColumnUse {
  readonly kind: 'column';
  readonly name: string;
  /** The FROM entry that supplies it: the same object as in `sources`. */
  readonly source?: Source;
  /** The stored column, also through subqueries and CTEs that pass it on unchanged. */
  readonly origin?: { readonly table: CatalogTable; readonly column: CatalogColumn };
}

export interface Literal {
  readonly kind: 'literal';
  readonly type: 'text' | 'number' | 'boolean' | 'null';
  /** A cast literal, such as `DATE '2026-01-01'`, and a bound parameter are plain literals. */
  readonly value: string;
}

/**
 * A function or operator, in lower case. Operators are `= <> < <= > >= + - * / % ||`, `and`, `or`,
 * `not`, `in`, `between`, `like`, `ilike`, `is null`, `exists`, `case`, `cast`, `interval` and
 * `extract`. Negated forms, such as NOT IN, are `not` around the plain one. `count(*)` is `count`
 * of a star.
 */
export interface Call {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly Expression[];
  readonly aggregate?: { readonly distinct: boolean; readonly filter?: Expression };
  readonly window?: {
    readonly partitionBy: readonly Expression[];
    readonly orderBy: Ordered['orderBy'];
  };
}

export interface Subquery {
  readonly kind: 'subquery';
  readonly query: QueryOutline;
}

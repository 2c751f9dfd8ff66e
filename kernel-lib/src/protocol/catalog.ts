import type { Column, Table } from './table.js';

export type Dialect = 'duckdb' | 'postgres' | 'trino';

export interface TableName {
  readonly schema: string;
  readonly name: string;
}

export interface CatalogColumn extends Column {
  readonly description?: string;
  readonly enumValues?: readonly string[];
}

export interface ForeignKey {
  readonly columns: readonly string[];
  readonly references: TableName & { readonly columns: readonly string[] };
}

/** What every answer that uses a table, or that one column of it, has to say. */
export interface Caveat {
  readonly column?: string;
  readonly text: string;
  /** True when rows may not be picked or grouped by the column, until an option settles it. */
  readonly unsettled?: boolean;
}

/** The notice that an answer gives for it. A bound result's caveats are found by these. */
export const caveatNotice = (table: string, { text }: Caveat) => `${table}: ${text}`;

/** A result to be bound, with what its answer said and what answers from it must say. */
export interface ResultTable extends Table {
  readonly notices?: readonly string[];
  readonly caveats?: readonly Caveat[];
}

export interface CatalogTable extends TableName {
  /** `result` is a query result that the user bound to a variable. */
  readonly kind: 'table' | 'view' | 'result';
  readonly description?: string;
  readonly columns: readonly CatalogColumn[];
  readonly primaryKey: readonly string[];
  readonly foreignKeys: readonly ForeignKey[];
  /** The engine's estimate, where it has one without a scan. */
  readonly estimatedRows?: number;
  /** For a view, partition or parent: every other table whose rows it can show. */
  readonly reads?: readonly TableName[];
  /** For a result on an engine that cannot store it: the rows, which travel with each query. */
  readonly inline?: Table;
  readonly caveats?: readonly Caveat[];
  /** Beside a server: its rows are on this machine, and stay here. */
  readonly local?: boolean;
}

/** What the connected user may read. */
export interface Catalog {
  readonly dialect: Dialect;
  /** The database's name, which a three-part table name must match. */
  readonly database: string;
  /** Schemas in which an unqualified name is looked up, in order. */
  readonly searchPath: readonly string[];
  readonly tables: readonly CatalogTable[];
  /** Tables that SQL may name, but that are no part of the data. */
  readonly unlisted?: readonly CatalogTable[];
  /** Beside a server: the database on this machine, with the local tables and every result. */
  readonly local?: Catalog;
  /** Words that must be quoted to serve as a name, in lower case. */
  readonly reservedWords: ReadonlySet<string>;
  /** Every function and macro that the database has, so that the guard can tell one from a column. */
  readonly functions: readonly { readonly name: string; readonly builtIn: boolean }[];
}

import type { Catalog, CatalogTable, Table } from '../protocol/index.js';
import type { DraftQuery } from './outline/draft.js';
import type { Resolution } from './outline/resolve-outline.js';
import type { Edit } from './text/splice.js';
import type { Token } from './text/tokens.js';

/** A node of an engine's own parse tree. Only that engine's folder looks inside one. */
export type TreeNode = object;

export type Parsed =
  | { readonly kind: 'statements'; readonly trees: readonly TreeNode[] }
  | { readonly kind: 'not-select' }
  /** `at` counts code points from 0. */
  | { readonly kind: 'error'; readonly message: string; readonly at: number | undefined };

/** A name in FROM that no CTE in reach answers to. */
export interface TableReference {
  readonly node: TreeNode;
  readonly path: readonly string[];
  /** In UTF-8 bytes, as are all parsers' locations. */
  readonly location: number | undefined;
  readonly alias: string | undefined;
  readonly renamesColumns: boolean;
  /** Has a TABLESAMPLE clause that the engine takes only on a stored table. */
  readonly sampled: boolean;
}

export interface QualifiedColumn {
  readonly node: TreeNode;
  readonly path: readonly string[];
  readonly location: number | undefined;
}

/** What a walk over the whole tree found, in terms that every engine shares. */
export interface Survey {
  readonly nodeKinds: Set<string>;
  readonly tables: TableReference[];
  /** `pinned`: qualified so that only the built-in can be meant. */
  readonly calls: { readonly name: string; readonly role: CallRole; readonly pinned?: boolean }[];
  readonly qualifiedColumns: QualifiedColumn[];
  /** FROM entries other than stored tables. `scalarColumns` is set for a function. */
  readonly derived: { readonly alias: string; readonly scalarColumns?: readonly string[] }[];
  /** As written, without the `$`. */
  readonly parameters: Set<string>;
}

/** A `field` is `(value).name`: a call only if the database has a function of that name. */
type CallRole = 'function' | 'table-function' | 'operator' | 'field';

export type OuterLimit =
  | { readonly kind: 'none'; readonly hasOffset: boolean }
  /** `rows` is Infinity for ALL and NULL. */
  | { readonly kind: 'constant'; readonly rows: number; readonly location: number | undefined }
  | { readonly kind: 'parameter'; readonly position: number }
  /** An expression, a percentage or WITH TIES: only the engine knows how many rows that is. */
  | { readonly kind: 'computed' };

/** What the passes need to know of one SQL dialect. */
export interface Engine {
  parse(sql: string): Promise<Parsed>;
  survey(tree: TreeNode): Survey;
  draft(tree: TreeNode): DraftQuery;
  outerLimit(tree: TreeNode): OuterLimit;
  readonly allowedNodes: ReadonlySet<string>;
  readonly writingNodes: ReadonlySet<string>;
  /** The functions that a query may call, where they are not those of the shared list. */
  readonly functions?: ReadonlySet<string>;
  /** The text before and after a query that lets it take a further LIMIT. */
  enclosure(tree: TreeNode): readonly [string, string];

  /** The trees that the guard's edits must parse to. */
  readonly expected: {
    subquery(reference: TableReference, query: TreeNode, alias: string): TreeNode;
    shortenedColumn(column: QualifiedColumn, dropped: number): TreeNode;
    limited(tree: TreeNode, rows: number): TreeNode;
    enclosed(tree: TreeNode, rows: number): TreeNode;
  };

  /** Only where a GROUP BY on a primary key lets a query use the table's other columns. */
  addGroupKeys?(
    clause: TreeNode,
    after: number,
    columns: readonly (readonly string[])[],
  ): { readonly location?: number; readonly tokens: number; readonly expected: TreeNode };
  /** SELECTs that stand in for statements which the engine lacks. */
  readonly substitutes?: Record<
    'describe' | 'summarize',
    (table: CatalogTable, catalog: Catalog) => string
  >;
  /** A SELECT that reads `table` from its own text, or from the parameter at `position`. */
  inlineRows?(table: Table, position: number): { readonly sql: string; readonly value?: string };
  /** Puts the SQL that the other engines share into this one's words. It binds no parameters. */
  respell?(sql: string): string;
  /** Edits without which this engine would give another figure than the others do. */
  align?(statement: Statement, tables: ResolvedTables, resolve: () => Resolution): Edit[];
  close?(): Promise<void>;
}

/** One parsed and surveyed statement. */
export interface Statement {
  readonly sql: string;
  readonly tokens: readonly Token[];
  readonly tree: TreeNode;
  readonly survey: Survey;
}

export type ResolvedTables = ReadonlyMap<TableReference, CatalogTable>;

export function emptySurvey(): Survey {
  return {
    nodeKinds: new Set(),
    tables: [],
    calls: [],
    qualifiedColumns: [],
    derived: [],
    parameters: new Set(),
  };
}

import { AskbookError, sqlName, type Catalog } from '../../protocol/index.js';
import { findCube, pickByName } from '../lookup.js';
import type { Cube, Dimension, Segment, SemanticModel } from '../model.js';
import { perObject } from '../per-object.js';
import { columnsOf, insideSubquery, mayBeColumn, type KnownColumn } from './columns.js';
import { referenceAt } from './references.js';
import { isName, nameOf, operand, plainColumn, spell, textAt, tokenize } from './tokens.js';
import type { Token } from './tokens.js';

/** Ties SQL to the row of its cube, which a join may not have found. */
export interface RowGuard {
  /** The value, or null where there is no row. */
  value(cube: string, sql: string): string;
  /** The condition, which fails where there is no row. */
  test(cube: string, sql: string): string;
}

/** A value for each row, in the engine's SQL. */
export interface Expression {
  readonly cube: string;
  readonly qualified: string;
  /** As `qualified`, with each member in it passed through the guard. For a query with joins. */
  readonly guarded: (guard: RowGuard) => string;
  /** Without table names, for a query of one table. Absent when a subquery needs them. */
  readonly bare: string | undefined;
  /** The other cubes that it reads, each after the cube from which it must be reached. */
  readonly hops: readonly (readonly [from: string, to: string])[];
  /** Each as `cube.column`. */
  readonly reads: readonly string[];
  /** Set when it is nothing but a column. */
  readonly column?: KnownColumn;
}

export interface Schema {
  readonly model: SemanticModel;
  readonly catalog: Catalog;
}

export function transform(expression: Expression, change: (sql: string) => string): Expression {
  const { cube, qualified, bare, hops, reads } = expression;
  const guarded = (guard: RowGuard) => change(expression.guarded(guard));
  return { cube, hops, reads, guarded, qualified: change(qualified), bare: bare && change(bare) };
}

export function columnExpression(cube: string, column: KnownColumn, catalog: Catalog): Expression {
  const bare = sqlName(column.name, catalog);
  const qualified = `${sqlName(cube, catalog)}.${bare}`;
  const reads = [`${cube}.${column.name}`];
  return { cube, qualified, guarded: () => qualified, bare, hops: [], reads, column };
}

const columnsIn = perObject((catalog: Catalog) =>
  perObject((cube: Cube) => columnsOf(cube, catalog)),
);

function findColumn(cube: string, token: Token, { model, catalog }: Schema) {
  const owner = findCube(model, cube);
  return pickByName(token, owner ? columnsIn(catalog)(owner) : [], ({ name }) => name)[0];
}

/** A name that the catalog lacks is kept, so that the engine can say what is wrong with it. */
function namedColumn(cube: string, token: Token, schema: Schema): Expression {
  const name = token.kind === 'quoted' ? nameOf(token) : token.text.toLowerCase();
  return columnExpression(cube, findColumn(cube, token, schema) ?? { name }, schema.catalog);
}

const MAX_DEPTH = 100;

export function checkDepth(depth: number, path: string): void {
  if (depth < MAX_DEPTH) return;
  throw new AskbookError('bad-project', `${path} is defined by itself.`, 'Break the cycle.');
}

export function memberExpression(
  member: Dimension | Segment,
  schema: Schema,
  depth = 0,
): Expression {
  checkDepth(depth, member.path);
  const inner = expand(member.sql, member.cube, schema, depth + 1);
  return { ...inner, guarded: (guard) => guard.value(member.cube, inner.guarded(guard)) };
}

/** A segment as a test of rows, where false is as good as null. */
export function segmentTest({ sql, cube }: Segment, schema: Schema): Expression {
  const inner = expand(sql, cube, schema);
  return { ...inner, guarded: (guard) => guard.test(cube, inner.guarded(guard)) };
}

/** Turns SQL in Cube's notation into the engine's, and ties each column to its cube. */
export function expand(sql: string, cube: string, schema: Schema, depth = 0): Expression {
  const column = plainColumn(sql);
  if (column) return namedColumn(cube, column, schema);
  const tokens = tokenize(sql);
  const nested = insideSubquery(tokens);
  const parts = new Map<Token, Expression>();
  const kept: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    kept.push(token);
    const free = !nested[index] && mayBeColumn(tokens, index, schema.catalog);
    const own = free ? findColumn(cube, token, schema) : undefined;
    const dotted = free && !own && textAt(tokens, index + 1) === '.';
    const target = dotted
      ? findCube(schema.model, nameOf(token))
      : referenceAt(tokens, index, cube, schema.model);
    const field = tokens[index + 2];
    if (own) {
      parts.set(token, columnExpression(cube, own, schema.catalog));
    } else if (target?.kind === 'cube' && isName(field)) {
      parts.set(token, namedColumn(target.name, field, schema));
      index += 2;
    } else if (target?.kind === 'dimension' || target?.kind === 'segment') {
      parts.set(token, memberExpression(target, schema, depth));
    } else if (token.kind === 'reference') {
      const cause = `${token.text} in the cube ${cube} is not a column, dimension or segment.`;
      throw new AskbookError('bad-project', cause, 'Correct the definition.');
    }
  }
  return assemble(cube, kept, parts, nested.includes(true));
}

function assemble(
  cube: string,
  tokens: readonly Token[],
  parts: ReadonlyMap<Token, Expression>,
  hasSubquery: boolean,
): Expression {
  const inner = [...parts.values()];
  const hops = inner.flatMap((part) => [
    ...(part.cube === cube ? [] : [[cube, part.cube] as const]),
    ...part.hops,
  ]);
  if (tokens.length === 1 && inner[0]) return { ...inner[0], cube, hops };
  const text = (form: (part: Expression) => string | undefined) =>
    spell(tokens, (token) => {
      const part = parts.get(token);
      const sql = part && form(part);
      return sql === undefined ? token.text : operand(sql);
    });
  const needsNames = hasSubquery || inner.some(({ bare }) => bare === undefined);
  const reads = inner.flatMap((part) => part.reads);
  return {
    cube,
    hops,
    reads,
    qualified: text((part) => part.qualified),
    guarded: (guard) => text((part) => part.guarded(guard)),
    bare: needsNames ? undefined : text((part) => part.bare),
  };
}

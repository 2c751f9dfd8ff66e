import { joinCondition, tableSql } from './compile/join-tree.js';
import { Statement, type CompileContext } from './compile/select.js';
import type { Cube, Join } from './model.js';
import { memberExpression } from './sql/expression.js';

/** Counts the values of the cube's primary key that repeat, and the rows that lack one. */
export function keyCheckSql(cube: Cube, context: CompileContext): string {
  const keys = cube.dimensions
    .filter(({ primaryKey }) => primaryKey)
    .map((key) => memberExpression(key, context).qualified);
  const names = keys.map((_, index) => `k${index}`);
  const missing = names.map((name) => `${name} IS NULL`).join(' OR ');
  const items = keys.map((key, index) => `${key} AS k${index}`).join(', ');
  return (
    `SELECT count(*) FILTER (WHERE n > 1 AND NOT (${missing})), ` +
    `coalesce(sum(n) FILTER (WHERE ${missing}), 0) ` +
    `FROM (SELECT ${items}, count(*) AS n FROM ${tableSql(cube.name, new Statement(context))} ` +
    `GROUP BY ${keys.map((_, index) => index + 1).join(', ')}) AS key_values`
  );
}

/** Queries that tell whether a join repeats the rows of `from`, one of its two cubes. */
export function joinCheckSql(cube: Cube, join: Join, from: string, context: CompileContext) {
  const statement = new Statement(context);
  const to = from === cube.name ? join.to : cube.name;
  const step = { from, to, relationship: join.relationship, join, declaredBy: cube.name };
  const rows = tableSql(from, statement);
  const joined = `JOIN ${tableSql(to, statement)} ON ${joinCondition(step, statement)}`;
  return {
    rows: `SELECT count(*) FROM ${rows}`,
    /** A join of many to many can be vast, and one row too many settles it. */
    joinedRows: (most: number) =>
      `SELECT count(*) FROM (SELECT 1 AS one FROM ${rows} LEFT ${joined} LIMIT ${most}) AS joined_rows`,
    anyMatch: `SELECT 1 FROM ${rows} ${joined} LIMIT 1`,
  };
}

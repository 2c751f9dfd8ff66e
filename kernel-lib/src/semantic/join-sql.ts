import type { Cube, Join } from './model.js';
import { expand, type Schema } from './sql/expression.js';

/** A join's condition, with each column qualified by its cube's name. */
export function joinSql(cube: Cube, join: Join, schema: Schema): string {
  return expand(join.sql, cube.name, schema).qualified;
}

import { aggregationSql } from './compile/aggregation.js';
import { measureMetric } from './compile/measure-metric.js';
import { metricSql } from './compile/metric.js';
import type { AnyMember } from './lookup.js';
import type { Cube, Join } from './model.js';
import { expand, memberExpression, type Schema } from './sql/expression.js';

/**
 * A member as one SQL expression, with each column qualified by its cube's name. It leaves out the
 * joins, so a formula over several cubes shows what is meant, not how to keep rows from repeating.
 */
export function definitionSql(member: AnyMember, schema: Schema): string {
  if (member.kind !== 'measure') return memberExpression(member, schema).qualified;
  if (member.type === 'reference') return member.sql?.trim() ?? '';
  const { dialect } = schema.catalog;
  return metricSql(
    measureMetric(member, schema),
    dialect,
    (one) => aggregationSql(one, dialect),
    false,
  );
}

/** A join's condition, with each column qualified by its cube's name. */
export function joinSql(cube: Cube, join: Join, schema: Schema): string {
  return expand(join.sql, cube.name, schema).qualified;
}

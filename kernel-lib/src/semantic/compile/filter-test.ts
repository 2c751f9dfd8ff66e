import type { Filter } from '../metric-query.js';
import { transform, type Expression } from '../sql/expression.js';
import { operand } from '../sql/tokens.js';
import { dimensionExpression, requireMember } from './members.js';
import { COMPARISONS, predicate } from './predicate.js';
import { refuse } from './refuse.js';
import { indented, type CompileContext } from './select.js';

/** A filter as a test of each row: against its values or its inner query, or else its alternatives. */
export function filterTest(filter: Filter, context: CompileContext): Expression {
  const dimension = requireMember(context.model, filter.member, 'dimension');
  const subject = dimensionExpression(dimension, context);
  const { column } = subject;
  const own = filter.query
    ? queryTest(subject, filter, context)
    : transform(subject, (sql) => predicate(sql, filter, { type: dimension.type, column }));
  return filter.or ? anyOf(own, filter.or, context) : own;
}

function queryTest(subject: Expression, filter: Filter, context: CompileContext): Expression {
  const { operator, query, member } = filter;
  const isSet = operator === 'in' || operator === 'not_in';
  const sign = Object.entries(COMPARISONS).find(([name]) => name === operator)?.[1];
  const shape = `${query?.dimensions.length} ${query?.measures.length}`;
  if (!query || !context.inner || shape !== (isSet ? '1 0' : sign && '0 1')) {
    refuse(
      `The inner query of the filter on ${member} does not fit "${operator}".`,
      'Give one dimension for in or not_in, and one measure for a comparison.',
    );
  }
  const { lines, column, alias } = context.inner(query);
  const inner = ['(', ...indented(indented(lines)), '  )'].join('\n');
  if (operator !== 'not_in')
    return transform(subject, (sql) => `${operand(sql)} ${sign ?? 'IN'} ${inner}`);
  // NOT IN passes nothing once the list has a null, and PostgreSQL runs it row by row.
  const absent = (sql: string) =>
    `NOT EXISTS (SELECT 1 FROM ${inner} AS ${alias} WHERE ${alias}.${column} = ${operand(sql)})`;
  return { ...transform(subject, absent), bare: undefined };
}

function anyOf(first: Expression, others: readonly Filter[], context: CompileContext): Expression {
  const all = [first, ...others.map((other) => filterTest(other, context))];
  const either = (tests: readonly (string | undefined)[]) => `(${tests.join(' OR ')})`;
  const isOneTable = all.every(({ cube, bare }) => bare && cube === first.cube);
  return {
    cube: first.cube,
    qualified: either(all.map(({ qualified }) => qualified)),
    guarded: (guard) => either(all.map((test) => test.guarded(guard))),
    bare: isOneTable ? either(all.map(({ bare }) => bare)) : undefined,
    hops: all.flatMap(({ cube, hops }) => [
      ...(cube === first.cube ? [] : [[first.cube, cube] as const]),
      ...hops,
    ]),
    reads: all.flatMap(({ reads }) => reads),
  };
}

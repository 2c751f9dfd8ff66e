import { addDays, isIsoDate } from '../dates.js';
import { findMember } from '../lookup.js';
import type { Filter, Period, Quantity, RowTests } from '../metric-query.js';
import type { SemanticModel } from '../model.js';
import { segmentTest, transform, type Expression, type Schema } from '../sql/expression.js';
import { operand } from '../sql/tokens.js';
import { filterTest } from './filter-test.js';
import { dimensionExpression, requireMember } from './members.js';
import { literal } from './predicate.js';
import { refuse } from './refuse.js';
import type { CompileContext } from './select.js';

/** A test of rows. */
export interface Condition {
  readonly member: string;
  readonly expression: Expression;
  /** True when it is known to fail where its cube has no row. */
  readonly needsRow: boolean;
  readonly isPeriod: boolean;
}

/** False for a measure or aggregate, which has a value for each group and none for a row. */
export function isOfRows({ member, aggregate }: Quantity, model: SemanticModel): boolean {
  return !aggregate && findMember(model, member)?.kind === 'dimension';
}

export function requireTime(path: string, model: SemanticModel) {
  const dimension = requireMember(model, path, 'dimension');
  if (dimension.type === 'time') return dimension;
  return refuse(`${dimension.title} is not a date or time.`, 'Use a time dimension.');
}

/** The query's tests of rows. Its periods are apart, one to a member, so that they can be moved. */
export function resolveConditions(query: RowTests, schema: CompileContext) {
  const conditions: Condition[] = [];
  const periods = [...(query.periods ?? [])];
  for (const filter of query.filters ?? []) {
    if (!isOfRows(filter, schema.model)) continue;
    const dimension = requireMember(schema.model, filter.member, 'dimension');
    const period = dimension.type === 'time' && !filter.or ? asPeriod(filter) : undefined;
    if (period) {
      periods.push(period);
      continue;
    }
    const { column } = dimensionExpression(dimension, schema);
    const passesNull = filter.or ?? /^(is_null|not_in|not_contains)$/.test(filter.operator);
    conditions.push({
      member: filter.member,
      expression: filterTest(filter, schema),
      needsRow: Boolean(column) && !passesNull,
      isPeriod: false,
    });
  }
  for (const member of query.segments ?? []) {
    const expression = segmentTest(requireMember(schema.model, member, 'segment'), schema);
    conditions.push({ member, expression, needsRow: false, isPeriod: false });
  }
  return { conditions, periods: merged(periods) };
}

function asPeriod({ member, operator, values }: Filter): Period | undefined {
  const [first, last = first] = values;
  if (!isIsoDate(first) || !isIsoDate(last)) return undefined;
  if (values.length !== (operator === 'between' ? 2 : 1)) return undefined;
  if (operator === 'gte') return { member, from: first };
  if (operator === 'gt') return { member, from: addDays(first, 1) };
  if (operator === 'lt') return { member, before: first };
  if (operator === 'lte') return { member, before: addDays(first, 1) };
  const closed = operator === 'between' || operator === 'in';
  return closed ? { member, from: first, before: addDays(last, 1) } : undefined;
}

function merged(periods: readonly Period[]): Period[] {
  return [...new Set(periods.map(({ member }) => member))].map((member) => {
    const ends = (end: 'from' | 'before') =>
      periods.flatMap((period) => (period.member === member ? (period[end] ?? []) : [])).sort();
    const wrong = [...ends('from'), ...ends('before')].find((end): boolean => !isIsoDate(end));
    if (wrong !== undefined) refuse(`"${wrong}" is not a date.`, 'Write it as YYYY-MM-DD.');
    const [from, before] = [ends('from').at(-1), ends('before').at(0)];
    if (from && before && from >= before) {
      refuse(`No day is from ${from} and before ${before}.`, 'Ask for one period that has days.');
    }
    return { member, from, before };
  });
}

export function periodConditions({ member, from, before }: Period, schema: Schema): Condition[] {
  const time = dimensionExpression(requireTime(member, schema.model), schema);
  const bound = (comparison: string, end: string | undefined) => {
    if (!end) return [];
    const test = (sql: string) => `${operand(sql)} ${comparison} ${literal(end, 'time', member)}`;
    const needsRow = Boolean(time.column);
    return [{ member, expression: transform(time, test), needsRow, isPeriod: true }];
  };
  return [...bound('>=', from), ...bound('<', before)];
}

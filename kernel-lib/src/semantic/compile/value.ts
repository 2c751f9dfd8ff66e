import pluralize from 'pluralize';
import type { Column } from '../../protocol/index.js';
import { findCube } from '../lookup.js';
import type { Quantity } from '../metric-query.js';
import type { Aggregate, Dimension, Member } from '../model.js';
import { transform, type Schema } from '../sql/expression.js';
import { operand } from '../sql/tokens.js';
import { percentileName, quantityTitle } from '../wording.js';
import { measureMetric } from './measure-metric.js';
import { dimensionExpression, requireMember } from './members.js';
import type { Metric } from './metric.js';
import { refuse } from './refuse.js';

export interface CompiledColumn
  extends Pick<Member, 'format' | 'currency' | 'unit'>, Pick<Column, 'grain' | 'role'> {
  /** As in the result. */
  readonly name: string;
  readonly title: string;
  /** The path of the member that it comes from, or the name of the cube whose rows it counts. */
  readonly member: string;
}

/** A number, or other aggregate, for each group. */
export interface Value {
  readonly column: CompiledColumn;
  readonly metric: Metric;
  /** Absent where the model does not tell. */
  readonly type?: Dimension['type'] | undefined;
}

export function display({ format, currency, unit }: Partial<CompiledColumn>) {
  return { ...(format && { format }), ...(currency && { currency }), ...(unit && { unit }) };
}

/** `name` of the cube `stores` is `store_name`. */
export function ownedName(cube: string, name: string): string {
  return `${pluralize.singular(cube)}_${name}`;
}

export function resolveValue(quantity: Quantity, schema: Schema): Value {
  const { member: path, aggregate } = quantity;
  const about = { title: quantityTitle(quantity, schema.model), member: path };
  if (findCube(schema.model, path) && (aggregate ?? 'count') === 'count') {
    const name = ownedName(path, 'count');
    const metric = { kind: 'aggregation', name, cube: path, type: 'count', filters: [] } as const;
    return { column: { name, ...about }, metric, type: 'number' };
  }
  const member = requireMember(schema.model, path, 'measure', 'dimension');
  if (member.kind === 'dimension') return aggregated(member, quantity, about, schema);
  const same =
    aggregate === member.type && (quantity.percentile ?? member.percentile) === member.percentile;
  if (aggregate && !same) {
    refuse(
      `${member.title} is already an aggregate, so it has no ${aggregate}.`,
      'Ask for the measure as it is, or aggregate a dimension.',
    );
  }
  const name = member.name === 'count' ? ownedName(member.cube, 'count') : member.name;
  const type = ['min', 'max', 'number'].includes(member.type) ? undefined : 'number';
  return {
    column: { name, ...about, ...display(member) },
    metric: measureMetric(member, schema),
    type,
  };
}

function aggregated(
  dimension: Dimension,
  { aggregate: type, percentile = 0.5 }: Quantity,
  about: Omit<CompiledColumn, 'name'>,
  schema: Schema,
): Value {
  const { cube, path } = dimension;
  const name = type && aggregateName(type, dimension.name, percentile);
  if (!type || !name) refuse(`${path} is a dimension.`, 'Give an aggregate for it, such as sum.');
  const counts = type === 'count' || type === 'count_distinct';
  const picks = type === 'min' || type === 'max';
  if (!counts && !picks && (dimension.type === 'string' || dimension.type === 'time')) {
    refuse(`${dimension.title} is not a number, so it has no ${type}.`, 'Count it instead.');
  }
  if (typeof percentile !== 'number' || !(percentile >= 0 && percentile <= 1)) {
    refuse(`${String(percentile)} is not a percentile.`, 'Give a number from 0 to 1.');
  }
  const flag = dimension.type === 'boolean' && !counts;
  const expression = dimensionExpression(dimension, schema);
  const argument = flag ? transform(expression, (sql) => `${operand(sql)}::int`) : expression;
  const shown = flag && type === 'avg' ? ({ format: 'percent' } as const) : dimension;
  return {
    column: { name, ...about, ...display(counts ? {} : shown) },
    metric: { kind: 'aggregation', name, cube, type, argument, filters: [], percentile },
    type: picks && !flag ? dimension.type : 'number',
  };
}

function aggregateName(type: Aggregate, name: string, percentile: number): string | undefined {
  const names = new Map([
    ['count', `${name}_count`],
    ['count_distinct', `distinct_${name}`],
    ['sum', /^total/i.test(name) ? `sum_${name}` : `total_${name}`],
    ['avg', `avg_${name}`],
    ['min', `min_${name}`],
    ['max', `max_${name}`],
    ['percentile', `${percentileName(percentile).replace('.', '_')}_${name}`],
  ]);
  return names.get(type);
}

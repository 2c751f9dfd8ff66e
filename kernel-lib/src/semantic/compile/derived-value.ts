import type { Quantity } from '../metric-query.js';
import type { Expression } from '../sql/expression.js';
import { tokenize } from '../sql/tokens.js';
import { isPortion, quantityTitle } from '../wording.js';
import { periodConditions, resolveConditions } from './conditions.js';
import { inUnit, scaling } from './conversion.js';
import type { Metric } from './metric.js';
import type { CompileContext } from './select.js';
import { resolveValue, type Value } from './value.js';

/** A quantity with its own rows, its divisor and its unit. */
export function derivedValue(quantity: Quantity, context: CompileContext): Value {
  const { where, per, unit, ...plain } = quantity;
  let { column, metric, type } = resolveValue(plain, context);
  if (where) {
    const { conditions, periods } = resolveConditions(where, context);
    const tests = [...conditions, ...periods.flatMap((it) => periodConditions(it, context))];
    metric = filtered(
      metric,
      tests.map(({ expression }) => expression),
    );
  }
  if (per) {
    const below = derivedValue(per, context);
    metric = formula('{0} / {1}', metric, below.metric);
    type = 'number';
    const title = quantityTitle(quantity, context.model);
    const { member } = column;
    column = isPortion(quantity)
      ? { name: unit ? 'percentage' : 'share', title, member, format: 'percent' }
      : { name: `${column.name}_per_${below.column.name}`, title, member };
  }
  if (!unit) return { column, metric, type };
  const scale = scaling(unit);
  const scaled = scale ? formula(`{0}${scale}`, metric) : metric;
  return { column: inUnit(column, unit), metric: scaled, type };
}

function filtered(metric: Metric, tests: readonly Expression[]): Metric {
  if (metric.kind === 'aggregation') return { ...metric, filters: [...metric.filters, ...tests] };
  const parts = [...metric.parts].map(([token, part]) => [token, filtered(part, tests)] as const);
  return { ...metric, parts: new Map(parts) };
}

function formula(sql: string, ...metrics: Metric[]): Metric {
  const tokens = tokenize(sql.replaceAll(/\{(\d)\}/g, 'part$1'));
  const parts = tokens.flatMap((token) => {
    const metric = metrics[Number(/^part(\d)$/.exec(token.text)?.[1])];
    return metric ? [[token, metric] as const] : [];
  });
  return { kind: 'formula', tokens, parts: new Map(parts) };
}

import type { Period } from '../metric-query.js';
import type { Aggregation } from './aggregation.js';
import { periodConditions } from './conditions.js';
import type { Totals } from './cube-totals.js';
import { listingCube } from './empty-groups.js';
import { joinedRows, type Slice } from './joined-rows.js';
import { requirePrimaryKey } from './members.js';
import { aggregationsOf, metricSql } from './metric.js';
import { Names } from './names.js';
import type { Key, Plan } from './plan.js';
import type { Select, Statement } from './select.js';
import { totals } from './totals.js';
import type { Value } from './value.js';

/** The plan's groups, or the like of them for other values, keys or dates. */
interface Variant {
  readonly values?: readonly Value[];
  readonly keys?: readonly Key[];
  readonly periods?: readonly Period[];
  /** Aggregations that a window will ask for. */
  readonly extra?: readonly Aggregation[];
}

function sliceOf(plan: Plan, variant: Variant, statement: Statement): Slice {
  const dates = (variant.periods ?? plan.periods).flatMap((period) =>
    periodConditions(period, statement),
  );
  return { keys: variant.keys ?? plan.keys, conditions: [...plan.conditions, ...dates] };
}

/** One row for each group, with a column for each key and value. */
export function groups(plan: Plan, variant: Variant, statement: Statement): Totals {
  const { values = plan.values, extra = [] } = variant;
  const aggregations = [...values.flatMap(({ metric }) => aggregationsOf(metric)), ...extra];
  const slice = sliceOf(plan, variant, statement);
  const hasNoZeros = variant.values ?? statement.limits?.smallestGroup;
  const lister = hasNoZeros ? undefined : listingCube(plan, slice, aggregations, statement);
  const found = totals(aggregations, slice, statement, lister);
  const items = new Map(found.select.items);
  for (const { column, metric } of values) {
    items.set(column.name, metricSql(metric, statement.catalog.dialect, found.sqlOf));
  }
  return { ...found, select: { ...found.select, items } };
}

/** The rows of one cube, each once, though a filter or key may be on its many side. */
export function listedRows(cube: string, plan: Plan, statement: Statement): Select {
  const { from, where, spelling, repeats } = joinedRows(
    cube,
    sliceOf(plan, {}, statement),
    [],
    statement,
  );
  const items = new Map(plan.keys.map((key) => [key.column.name, spelling(key.expression)]));
  if (!repeats) return { items, from, where };
  const names = new Names((name) => plan.names.has(name));
  for (const id of requirePrimaryKey(cube, statement))
    items.set(names.claim('row_id'), id.qualified);
  return { items, from, where, groupBy: [...items.keys()] };
}

import { leadsToOne } from '../join-path.js';
import type { Filter, Period } from '../metric-query.js';
import type { SemanticModel } from '../model.js';
import type { Aggregation } from './aggregation.js';
import { periodConditions } from './conditions.js';
import type { Totals } from './cube-totals.js';
import { joinedRows, type Slice } from './joined-rows.js';
import { requirePrimaryKey } from './members.js';
import { aggregationsOf, metricSql, neverNull } from './metric.js';
import { Names } from './names.js';
import type { Key, Plan } from './plan.js';
import type { Select, Statement } from './select.js';
import { totals } from './totals.js';
import type { Value } from './value.js';

/** The plan's groups, or the like of them for other values, keys or dates. */
export interface Variant {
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
  const complete = !variant.values && (values.length === 0 || wantsEmptyGroups(plan));
  const lister = complete ? listingCube(plan, aggregations, statement.model) : undefined;
  const found = totals(aggregations, sliceOf(plan, variant, statement), statement, lister);
  const items = new Map(found.select.items);
  for (const { column, metric } of values) {
    items.set(column.name, metricSql(metric, statement.catalog.dialect, found.sqlOf));
  }
  return { ...found, select: { ...found.select, items } };
}

/** The cube whose rows hold every combination of the keys, where that is not a measured one. */
function listingCube(plan: Plan, measured: readonly Aggregation[], model: SemanticModel) {
  const cubes = plan.keys.map(({ expression }) => expression.cube);
  const owner = cubes.find((cube) => cubes.every((other) => leadsToOne(model, cube, other)));
  if (measured.length === 0) return owner ?? cubes[0];
  return measured.some(({ cube }) => cube === owner) ? undefined : owner;
}

/** "Stores with under five orders" and "the store with the fewest" must find those with none. */
function wantsEmptyGroups({ having, order, measures, query }: Plan): boolean {
  if (!having.every(({ value, filter }) => passesEmpty(value, filter))) return false;
  const [first] = order;
  const fewest = first && 'metric' in first.by && neverNull(first.by.metric) && !first.descending;
  return having.length > 0 || (query.limit ? Boolean(fewest) : measures.length === 0);
}

function passesEmpty({ metric }: Value, { operator, values }: Filter): boolean {
  if (!neverNull(metric)) return operator === 'is_null';
  const numbers = values.map(Number);
  const [low = NaN, high = NaN] = numbers;
  const passes: Partial<Record<Filter['operator'], boolean>> = {
    in: numbers.includes(0),
    not_in: !numbers.includes(0),
    lt: low > 0,
    lte: low >= 0,
    gt: low < 0,
    gte: low <= 0,
    between: low <= 0 && high >= 0,
  };
  return passes[operator] ?? false;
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

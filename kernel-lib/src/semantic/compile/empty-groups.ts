import { joinPath, leadsToOne } from '../join-path.js';
import type { Filter } from '../metric-query.js';
import type { SemanticModel } from '../model.js';
import { expand, type Schema } from '../sql/expression.js';
import type { Aggregation } from './aggregation.js';
import type { Condition } from './conditions.js';
import type { Slice } from './joined-rows.js';
import { neverNull } from './metric.js';
import type { Plan } from './plan.js';
import type { Value } from './value.js';

/** True when the condition is on the cube's own rows or their parents, not on facts about them. */
export function describes({ expression }: Condition, cube: string, model: SemanticModel): boolean {
  const read = [expression.cube, ...expression.hops.map(([, to]) => to)];
  return read.every((other) => leadsToOne(model, cube, other));
}

/**
 * The cube from which to list the groups: when nothing is measured, or when groups that have no
 * facts belong in the answer, as in "stores with under five orders" or "the store with the fewest".
 */
export function listingCube(
  plan: Plan,
  { keys, conditions }: Slice,
  measured: readonly Aggregation[],
  schema: Schema,
): string | undefined {
  const { model } = schema;
  if (measured.length > 0 && !wantsEmptyGroups(plan)) return undefined;
  const cubes = keys.map(({ expression }) => expression.cube);
  const owner = cubes.find((cube) => cubes.every((other) => leadsToOne(model, cube, other)));
  if (measured.length === 0) return owner ?? cubes[0];
  if (!owner || measured.some(({ cube }) => cube === owner)) return undefined;

  // A filter on the facts' own key picks among the groups: those that it leaves out are not empty.
  const joinColumns = measured
    .flatMap(({ cube }) => joinPath(model, cube, owner)?.steps.slice(-1) ?? [])
    .flatMap(({ join, declaredBy }) => expand(join.sql, declaredBy, schema).reads);
  const picks = (condition: Condition) =>
    !describes(condition, owner, model) &&
    condition.expression.reads.some((column) => joinColumns.includes(column));
  return conditions.some(picks) ? undefined : owner;
}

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

import { findCube, findMember } from '../../../semantic/index.js';
import type {
  Cube,
  Dimension,
  Measure,
  MetricQuery,
  SemanticModel,
} from '../../../semantic/index.js';
import { Draft } from '../../resolver/draft.js';

const QUOTIENT = /^\{([\w.]+)\}\s*\/\s*(?:\{([\w.]+)\}|count\(\s*distinct\s+([^()]+?)\s*\))$/i;

/** The dimension or the parent cube whose different values `count(DISTINCT sql)` counts. */
function countedThing(cube: Cube, sql: string, model: SemanticModel): Dimension | Cube | undefined {
  const name = sql.replace(/^\{CUBE\}\.|[{}"]/g, '');
  const own = cube.dimensions.find((each) => (each.column ?? each.name) === name);
  const join = cube.joins.find(
    (each) =>
      each.relationship === 'many_to_one' &&
      each.sql
        .replaceAll('"', '')
        .split(/\s*=\s*/)
        .includes(`{CUBE}.${name}`),
  );
  return own ?? (join && findCube(model, join.to));
}

/** The thing of which a measure counts each once. */
export function countedBy(measure: Measure, model: SemanticModel): Dimension | Cube | undefined {
  const cube = findCube(model, measure.cube);
  if (!cube || measure.filters.length > 0) return undefined;
  if (measure.type === 'count' && !measure.sql) return cube;
  return measure.type === 'count_distinct'
    ? countedThing(cube, measure.sql ?? '', model)
    : undefined;
}

/** An average such as revenue per order, taken apart into each order's revenue. */
export function perThing(plan: MetricQuery, model: SemanticModel): MetricQuery | undefined {
  const measureAt = (path: string, cube?: string) => {
    const member = findMember(model, cube && !path.includes('.') ? `${cube}.${path}` : path);
    return member?.kind === 'measure' ? member : undefined;
  };
  const average = measureAt(plan.measures[0]?.member ?? '');
  const cube = average && findCube(model, average.cube);
  if (!cube || average.filters.length > 0 || plan.dimensions.length > 0) return undefined;
  const [, above = '', below, distinct] = QUOTIENT.exec(average.sql?.trim() ?? '') ?? [];
  const [amount, count] = [above, below ?? ''].map((path) => measureAt(path, cube.name));
  const by = distinct ? countedThing(cube, distinct, model) : count && countedBy(count, model);
  const base = amount && findCube(model, amount.cube);
  // A filtered count over a count is a rate, which is 0 or 1 for each thing.
  if (!base || !by || by === base || average.format === 'percent') return undefined;
  const draft = new Draft(base, model, undefined);
  if (by.kind === 'cube' && !by.dimensions.some(({ primaryKey }) => primaryKey)) return undefined;
  draft.groupBy({ by });
  const { dimensions, keys } = draft;
  const id = by.kind === 'cube' ? keys[0] : by.path;
  const present = id ? [{ member: id, operator: 'not_null', values: [] } as const] : [];
  const filters = [...(plan.filters ?? []), ...present];
  return { ...plan, measures: [{ member: amount.path }], dimensions, keys, filters };
}

import { directDependencies, findCube, findMember } from '../../semantic/index.js';
import type {
  Cube,
  Dimension,
  Measure,
  MetricQuery,
  Quantity,
  Segment,
  SemanticModel,
} from '../../semantic/index.js';

/** One set of rows that a figure is computed from. A ratio may have several. */
interface RowSet {
  readonly title: string;
  readonly cube: string;
  /** Tests of rows, in Cube's notation, each with the measure that makes it. */
  readonly tests: readonly { readonly sql: string; readonly of: Measure | Dimension }[];
  /** What is aggregated, where that is not simply the rows. */
  readonly value?: Measure | undefined;
}

const INLINE_AGGREGATE =
  /\b(count|sum|avg|min|max|median|stddev\w*|var\w*|corr|(percentile|quantile)\w*)\s*\(/i;

/** Empty for a measure that is a whole query. */
export function rowSetsOf({ member, aggregate }: Quantity, model: SemanticModel): RowSet[] {
  const found = findMember(model, member);
  if (!found) return [{ title: findCube(model, member)?.title ?? member, cube: member, tests: [] }];
  if (found.kind === 'segment') return [];
  if (found.kind === 'dimension') {
    const tests = aggregate === 'sum' ? [] : [{ sql: `{${found.path}} IS NOT NULL`, of: found }];
    return [{ title: found.title, cube: found.cube, tests }];
  }
  const sets = measureSets(found, [], model);
  const [first] = sets;
  const rowsOf = ({ cube, tests }: RowSet) => JSON.stringify([cube, tests.map(({ sql }) => sql)]);
  if (first && sets.length > 1 && sets.every((set) => rowsOf(set) === rowsOf(first)))
    return [{ ...first, title: found.title, value: undefined }];
  return [...new Map(sets.map((set) => [set.title + rowsOf(set), set])).values()];
}

function measureSets(measure: Measure, inherited: RowSet['tests'], model: SemanticModel): RowSet[] {
  const { type, title, cube, sql = '' } = measure;
  if (type === 'reference') return [];
  const tests = [...inherited, ...measure.filters.map((filter) => ({ sql: filter, of: measure }))];
  if (type === 'number') {
    const parts = directDependencies({ ...measure, filters: [] }, model).flatMap((part) =>
      part.kind === 'measure' ? measureSets(part, tests, model) : [],
    );
    return parts.length === 0 || INLINE_AGGREGATE.test(sql)
      ? [...parts, { title, cube, tests }]
      : parts;
  }
  if (/^\s*\*?\s*$/.test(sql)) return [{ title, cube, tests }];
  // Only a sum is the same with and without the rows that have no value.
  const present = type === 'sum' ? [] : [{ sql: `(${sql}) IS NOT NULL`, of: measure }];
  return [{ title, cube, tests: [...tests, ...present], value: measure }];
}

/**
 * The query that lists the rows, and the model in which it compiles: there the measure's own
 * filters are segments, and what it aggregates is a dimension.
 */
export function listRows(
  set: RowSet,
  { filters, segments = [], periods }: MetricQuery,
  model: SemanticModel,
) {
  const { dimensions: own = [], timeDimension = '' } = findCube(model, set.cube) ?? {};
  const time = findMember(model, timeDimension);
  const dimensions = [...new Set([...own, ...(time?.kind === 'dimension' ? [time] : [])])];
  const withheld = dimensions.filter((dimension) => dimension.personal);
  const shown = dimensions.filter((dimension) => !dimension.personal && dimension.public);
  const tests = set.tests.map(({ sql, of }, at): Segment => {
    const name = `counted_${at + 1}_in_${of.name}`;
    return {
      ...of,
      kind: 'segment',
      name,
      path: `${of.cube}.${name}`,
      title: `Counts in ${of.title}`,
      sql,
    };
  });
  const value = set.value && valueDimension(set.value, shown, withheld);
  const extend = (cube: Cube): Cube => ({
    ...cube,
    dimensions: value?.cube === cube.name ? [...cube.dimensions, value] : cube.dimensions,
    segments: [...cube.segments, ...tests.filter((test) => test.cube === cube.name)],
  });
  const query: MetricQuery = {
    measures: [],
    dimensions: [...shown, ...(value ? [value] : [])].map(({ path }) => ({ member: path })),
    rowsOf: set.cube,
    ...{ filters, periods, segments: [...segments, ...tests.map(({ path }) => path)] },
  };
  return { query, model: { cubes: model.cubes.map(extend) }, withheld };
}

function valueDimension(
  measure: Measure,
  shown: readonly Dimension[],
  withheld: readonly Dimension[],
): Dimension | undefined {
  const { type, cube, title, sql = '' } = measure;
  const words: string[] =
    sql
      .replace(/\{CUBE\}\./g, '')
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+|[^\s"{}]/gu) ?? [];
  const reads = ({ name, column = name }: Dimension) =>
    [name, column].some((each) => words.includes(each.toLowerCase()));
  if (!/sum|avg|percentile/.test(type) || withheld.some(reads)) return undefined;
  if (words.length === 1 && shown.some(reads)) return undefined;
  const name = `${measure.name}_of_row`;
  const own = { name, path: `${cube}.${name}`, title: `${title} of the row`, sql };
  return {
    ...measure,
    ...own,
    kind: 'dimension',
    type: 'number',
    primaryKey: false,
    personal: false,
    aliases: {},
  };
}

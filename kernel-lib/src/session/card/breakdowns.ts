import { periodOf } from '../../protocol/index.js';
import { findCube, findMember, leadsToOne } from '../../semantic/index.js';
import type {
  Dimension,
  Grain,
  Grouping,
  MetricQuery,
  SemanticModel,
} from '../../semantic/index.js';

interface Breakdown {
  readonly title: string;
  readonly grouping: Grouping;
  /** Keeps apart two stores of one name. */
  readonly keys: readonly string[];
}

const FINER: Readonly<Record<Grain, readonly Grain[]>> = {
  year: ['quarter', 'month'],
  quarter: ['month', 'week'],
  month: ['week', 'day'],
  week: ['day'],
  day: [],
  hour: [],
};

/**
 * What else a query's rows can be grouped by, each row in one group: never a personal or hidden
 * dimension, nor one that is `fixed` to a single value already.
 */
export function breakdownsOf(
  query: MetricQuery,
  measured: readonly string[],
  fixed: readonly Grouping[],
  model: SemanticModel,
): Breakdown[] {
  const single = (query.filters ?? []).filter(
    ({ operator, values }) => operator === 'in' && values.length === 1,
  );
  const settled = [...fixed, ...single];
  const identified = (cube: string) =>
    settled.some(({ member }) => {
      const found = findMember(model, member);
      return (
        found?.kind === 'dimension' &&
        found.primaryKey &&
        keysOf(found.cube, model).length === 1 &&
        leadsToOne(model, found.cube, cube)
      );
    }) ||
    (query.keys ?? []).some((key) => leadsToOne(model, findMember(model, key)?.cube ?? '', cube));
  const cubes = model.cubes.filter(
    (cube) =>
      cube.public &&
      measured.every((own) => leadsToOne(model, own, cube.name)) &&
      !identified(cube.name),
  );
  const clocks = [
    ...measured.map((cube) => findCube(model, cube)?.timeDimension),
    ...[...query.dimensions, ...(query.periods ?? [])].map(({ member }) => member),
  ];
  const found = cubes.flatMap((cube) =>
    cube.dimensions
      .filter((dimension) => dimension.public && !dimension.personal && !dimension.primaryKey)
      .flatMap((dimension) => {
        const { path: member, title, type } = dimension;
        const offer = (name: string, grain?: Grain) => ({
          title: name,
          owner: cube.title,
          grouping: { member, ...(grain && { grain }) },
          keys: member === cube.labelDimension ? keysOf(cube.name, model) : [],
        });
        if (type === 'time') {
          const grains = clocks.includes(member) ? grainsOf(member, fixed) : [];
          return grains.map((grain) => offer(`${title}, by ${grain}`, grain));
        }
        return isGroup(dimension) && !settled.some((one) => one.member === member)
          ? [offer(title)]
          : [];
      }),
  );
  return found.map(({ title, owner, ...rest }) => {
    const isVague = /^(name|title|label|code)$/i.test(title);
    const isShared = found.filter((other) => other.title === title).length > 1;
    return { ...rest, title: isVague || isShared ? `${title} (${owner})` : title };
  });
}

function keysOf(cube: string, model: SemanticModel): string[] {
  const dimensions = findCube(model, cube)?.dimensions ?? [];
  return dimensions.filter(({ primaryKey }) => primaryKey).map(({ path }) => path);
}

function grainsOf(member: string, fixed: readonly Grouping[]): readonly Grain[] {
  const bucket = fixed.findLast((one) => one.member === member);
  return bucket ? FINER[bucket.grain ?? 'day'] : ['year', 'month', 'week', 'day'];
}

/** A price or an id would give about as many groups as rows. */
function isGroup({ type, name }: Dimension): boolean {
  return type !== 'number' || periodOf(name) !== undefined;
}

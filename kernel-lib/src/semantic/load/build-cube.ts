import pluralize from 'pluralize';
import type { Cube, Dimension, Join } from '../model.js';
import { projectError, type YamlSource } from '../yaml/yaml-source.js';
import {
  buildDimension,
  buildMeasure,
  buildNamed,
  buildSegment,
  type Located,
} from './build-member.js';
import { checkUnique, didYouMean } from './check-names.js';
import type { RawCube, RawJoin } from './cube-schema.js';

const PARTS = ['dimensions', 'measures', 'segments', 'joins'] as const;
type Part = (typeof PARTS)[number];
type LocatedCube = Located<Omit<RawCube, Part>> & {
  [P in Part]: Located<RawCube[P][number]>[];
};

export function locate(raw: RawCube, index: number, { file, lineOf }: YamlSource): LocatedCube {
  const at = (...path: PropertyKey[]) => ({ file, line: lineOf(['cubes', index, ...path]) });
  const parts = PARTS.map((part) => [
    part,
    raw[part].map((item, position) => ({ ...item, location: at(part, position) })),
  ]);
  const cube = { ...raw, ...Object.fromEntries(parts), location: at() } as LocatedCube;
  checkUnique([...cube.dimensions, ...cube.measures, ...cube.segments]);
  return cube;
}

/** Adds what the cube inherits through `extends`. Its own members replace their namesakes. */
export function inherit(cube: LocatedCube, all: readonly LocatedCube[], depth = 0): LocatedCube {
  if (cube.extends === undefined) return cube;
  const named = all.find(({ name }) => name === cube.extends);
  if (!named || depth > all.length) {
    const cause = `${cube.name} extends ${named ? 'itself' : `${cube.extends}, which is not a cube`}.`;
    const others = all.map(({ name }) => name);
    throw projectError(
      cube.location,
      cause,
      named ? 'Break the cycle.' : didYouMean(cube.extends, others),
    );
  }
  const parent = inherit(named, all, depth + 1);
  const members = [...cube.dimensions, ...cube.measures, ...cube.segments];
  const parts = PARTS.map((part) => {
    const own = new Set((part === 'joins' ? cube.joins : members).map(({ name }) => name));
    return [part, [...parent[part].filter(({ name }) => !own.has(name)), ...cube[part]]];
  });
  const { sql, sql_table } = (cube.sql ?? cube.sql_table) ? cube : parent;
  const meta = {
    time_dimension: parent.meta?.time_dimension,
    label: parent.meta?.label,
    ...cube.meta,
  };
  return { ...cube, ...Object.fromEntries(parts), sql, sql_table, meta } as LocatedCube;
}

export function buildCube(raw: LocatedCube): Cube {
  const { name, sql, sql_table: table, meta } = raw;
  const from = table ? !sql && { table } : sql && { select: sql };
  if (!from) {
    const cause = `The cube ${name} needs either "sql_table" or "sql".`;
    throw projectError(raw.location, cause, `For a table, write sql_table: ${name}.`);
  }
  const dimensions = raw.dimensions.map((dimension) => buildDimension(dimension, name));
  const owned = (given: string) => (given.includes('.') ? given : `${name}.${given}`);
  const path = (given: string | undefined, fits: (dimension: Dimension) => boolean) => {
    if (given === 'none') return undefined;
    if (given) return owned(given);
    const [only, ...more] = dimensions.filter((dimension) => dimension.public && fits(dimension));
    return more.length === 0 ? only?.path : undefined;
  };
  const funnels = meta?.funnels?.map(({ entity, steps, ...funnel }) => ({
    ...funnel,
    ...(entity && { entity: owned(entity) }),
    steps: steps.map(({ segment, ...step }) => ({
      ...step,
      ...(segment && { segment: owned(segment) }),
    })),
  }));
  const labels = ['name', 'title', 'label', `${pluralize.singular(name)}_name`.toLowerCase()];
  const timeDimension = path(meta?.time_dimension, ({ type }) => type === 'time');
  const labelDimension = path(meta?.label, (dimension) =>
    labels.includes(dimension.name.toLowerCase()),
  );
  return {
    ...buildNamed(raw),
    kind: 'cube',
    from,
    dimensions,
    measures: raw.measures.map((measure) => buildMeasure(measure, name)),
    segments: raw.segments.map((segment) => buildSegment(segment, name)),
    joins: raw.joins.map(buildJoin),
    ...(timeDimension && { timeDimension }),
    ...(labelDimension && { labelDimension }),
    ...(funnels && { funnels }),
  };
}

function buildJoin({ name, sql, relationship: given, meta, location }: Located<RawJoin>): Join {
  const toOne = /^(many_to_one|belongs)/.test(given) ? 'many_to_one' : 'one_to_one';
  const relationship = /many$/i.test(given) ? 'one_to_many' : toOne;
  return { to: name, relationship, sql, inferred: meta?.inferred ?? false, location };
}

import { join } from 'node:path';
import type { Cube, Dimension, Join, Measure, Member, Named, SemanticModel } from './model.js';
import { titleOf } from './wording.js';
import { parseSource } from './yaml/yaml-source.js';

const COMMENTS = {
  joins: 'How its rows find their rows in other cubes. `askbook validate` checks each in the data.',
  dimensions: 'What a question can group or filter by. Add `meta.synonyms` for other words.',
  measures: 'The numbers that have one agreed meaning. Any dimension can also be aggregated.',
};
/** Windows has devices of these names, whatever the extension. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** One file of Cube's YAML for each cube. They are checked as the loader will check them. */
export async function cubeFiles(model: SemanticModel, heading: string) {
  const { Document, isScalar, visit } = (await import('yaml')).default;
  const files = model.cubes.map((cube) => {
    const document = new Document(pruned({ version: 1, cubes: [cubeTree(cube)] }), {
      aliasDuplicateObjects: false,
      // Cube reads YAML 1.1, in which a plain `no` or `on` is not text.
      compat: 'yaml-1.1',
    });
    document.commentBefore = heading.replace(/^/gm, ' ');
    visit(document, {
      Pair(_, { key }) {
        if (!isScalar(key) || !Object.hasOwn(COMMENTS, String(key.value))) return;
        key.spaceBefore = true;
        key.commentBefore = ` ${COMMENTS[key.value as keyof typeof COMMENTS]}`;
      },
    });
    const path = join('model', `${cube.name}${DEVICE.test(cube.name) ? '-cube' : ''}.yaml`);
    return { path, text: document.toString({ lineWidth: 0, singleQuote: true }) };
  });
  const { buildModel } = await import('./load/build-model.js');
  buildModel(await Promise.all(files.map(({ path, text }) => parseSource(text, path))));
  return files;
}

function cubeTree(cube: Cube) {
  const local = (path?: string) =>
    path?.startsWith(`${cube.name}.`) && !path.endsWith('.none')
      ? path.slice(cube.name.length + 1)
      : path;
  // Unless it is told that there is none, the loader takes a lone candidate.
  const none = (fits: (dimension: Dimension) => boolean) =>
    cube.dimensions.some(fits) ? 'none' : undefined;
  return {
    ...naming(cube),
    ...('table' in cube.from ? { sql_table: cube.from.table } : { sql: cube.from.select }),
    meta: {
      ...meta(cube),
      time_dimension: local(cube.timeDimension) ?? none(({ type }) => type === 'time'),
      label: local(cube.labelDimension) ?? none(({ name }) => /name$|^title$|^label$/.test(name)),
    },
    joins: cube.joins.map(joinTree),
    dimensions: cube.dimensions.map(dimensionTree),
    measures: cube.measures.map(measureTree),
    segments: cube.segments.map((one) => ({ ...naming(one), sql: one.sql, meta: meta(one) })),
  };
}

function joinTree({ to, relationship, sql, inferred }: Join) {
  return { name: to, relationship, sql, meta: { inferred: inferred || undefined } };
}

function dimensionTree(dimension: Dimension) {
  const { sql, type, primaryKey, personal, aliases, format } = dimension;
  return {
    ...naming(dimension),
    sql,
    type,
    primary_key: primaryKey || undefined,
    format,
    meta: { ...meta(dimension), sensitivity: personal ? 'personal' : undefined, aliases },
  };
}

function measureTree(measure: Measure) {
  const { sql, type, filters, percentile, format } = measure;
  const isReference = type === 'reference';
  return {
    ...naming(measure),
    sql: isReference ? undefined : sql,
    type: isReference || type === 'percentile' ? 'number' : type,
    filters: filters.map((filter) => ({ sql: filter })),
    format,
    meta: { ...meta(measure), percentile, reference_sql: isReference ? sql : undefined },
  };
}

function naming({ name, title, description, public: shown }: Named) {
  const ownTitle = title === titleOf(name) ? undefined : title;
  return { name, title: ownTitle, description, public: shown ? undefined : false };
}

function meta({ inferred, synonyms, traps, unit, currency }: Named & Partial<Member>) {
  return { inferred: inferred || undefined, synonyms, traps, unit, currency };
}

/** Without the keys that say nothing. */
function pruned(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.length > 0 ? value.map(pruned) : undefined;
  const entries = Object.entries(value)
    .map(([key, inner]) => [key, pruned(inner)])
    .filter(([, inner]) => inner !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

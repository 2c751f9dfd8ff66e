import type { RoleCatalog } from '../../guard/index.js';
import { AskbookError, type Catalog } from '../../protocol/index.js';
import {
  cubeTable,
  definitionSql,
  dependenciesOf,
  findCube,
  isName,
  joinSql,
  membersOf,
  nameOf,
  tokenize,
} from '../../semantic/index.js';
import type { AnyMember, Cube, Join, SemanticModel } from '../../semantic/index.js';

const fold = (name: string) => name.toLowerCase();

interface ReadableModel {
  readonly model: SemanticModel;
  /** The paths of the dimensions that show a mask. */
  readonly masked: ReadonlySet<string>;
}

/**
 * The definitions that mean the same for the role as for the owner. One that reads a hidden table
 * or column goes, and so does one that would compute on a mask.
 */
export function readableModel(model: SemanticModel, visible: RoleCatalog): ReadableModel {
  const { view } = visible;
  if (!view) return { model, masked: new Set() };
  const catalog = view.stored;
  const shown = new Map(
    visible.tables.map((table) => [view.storedOf(table), view.limitsOf(table)]),
  );
  const namesIn = (sql: string) => new Set(tokenize(sql).filter(isName).map(nameOf).map(fold));

  /** For SQL that names its tables itself, any name of a withheld column counts. */
  const readsWithheld = (sql: string) => {
    const names = namesIn(sql);
    return catalog.tables.some((table) => {
      if (!names.has(fold(table.name))) return false;
      const masks = shown.get(table)?.masks;
      return !masks || [...masks.keys()].some((column) => names.has(fold(column)));
    });
  };
  const isReadable = (cube: Cube) => {
    if ('select' in cube.from) return !readsWithheld(cube.from.select);
    const table = cubeTable(cube, catalog);
    return !table || shown.has(table);
  };
  const cubes = new Set(model.cubes.filter(isReadable));

  /** The worst that the SQL meets among its `cube.column` pairs and its subqueries. */
  const meets = (write: () => string): 'hidden' | 'masked' | undefined => {
    const sql = attempt(write);
    const tokens = tokenize(sql);
    if (/\bselect\b/i.test(sql) && readsWithheld(sql)) return 'hidden';
    const found = tokens.flatMap((token, at) => {
      const [dot, column] = [tokens[at + 1], tokens[at + 2]];
      const cube = isName(token) && dot?.text === '.' && findCube(model, nameOf(token));
      if (!cube || !isName(column)) return [];
      return cubes.has(cube) ? (maskOf(cube, nameOf(column), catalog) ?? []) : 'hidden';
    });
    return found.includes('hidden') ? 'hidden' : found.length > 0 ? 'masked' : undefined;
  };
  const maskOf = (cube: Cube, column: string, stored: Catalog) => {
    const table = cubeTable(cube, stored);
    const masks = [...((table && shown.get(table)?.masks) ?? [])];
    return masks.find(([name]) => fold(name) === fold(column))?.[1];
  };

  const masked = new Set<string>();
  const lost = new Set<AnyMember>();
  for (const cube of model.cubes)
    for (const member of membersOf(cube)) {
      const met = cubes.has(cube)
        ? meets(() => definitionSql(member, { model, catalog }))
        : 'hidden';
      if (met === 'masked' && member.kind === 'dimension' && member.column) masked.add(member.path);
      else if (met) lost.add(member);
    }
  const isKept = (member: AnyMember) =>
    ![member, ...dependenciesOf(member, model)].some((each) => lost.has(each));
  const leadsOn = (cube: Cube, join: Join) =>
    [...cubes].some(({ name }) => name === join.to) &&
    !meets(() => joinSql(cube, join, { model, catalog }));
  const joined = [...cubes].map((cube) => ({
    ...cube,
    joins: cube.joins.filter((join) => leadsOn(cube, join)),
  }));
  return { model: withMembers({ cubes: joined }, isKept), masked };
}

/** The model with only these members, and no pointer to one that has gone. */
export function withMembers(
  { cubes }: SemanticModel,
  isKept: (member: AnyMember) => boolean,
): SemanticModel {
  const kept = new Set(cubes.flatMap(membersOf).flatMap((it) => (isKept(it) ? it.path : [])));
  const has = ({ path }: AnyMember) => kept.has(path);
  const ifKept = (path = '') => (kept.has(path) ? path : undefined);
  return {
    cubes: cubes.map((cube) => ({
      ...cube,
      // Half of a primary key would pass for all of it.
      dimensions: cube.dimensions.filter(has).map((dimension) => {
        const isWhole = cube.dimensions.every((other) => !other.primaryKey || has(other));
        return isWhole ? dimension : { ...dimension, primaryKey: false };
      }),
      measures: cube.measures.filter(has),
      segments: cube.segments.filter(has),
      timeDimension: ifKept(cube.timeDimension),
      labelDimension: ifKept(cube.labelDimension),
    })),
  };
}

/** A definition that is broken stays, to fail with its own message when it is asked for. */
function attempt(write: () => string): string {
  try {
    return write();
  } catch (error) {
    if (error instanceof AskbookError) return '';
    throw error;
  }
}

import { groupBy, type Catalog, type CatalogTable } from '../protocol/index.js';
import type { Cube, Dimension, Measure, Segment, SemanticModel } from './model.js';
import { perObject } from './per-object.js';
import { nameOf, tokenize, type Token } from './sql/tokens.js';

export type AnyMember = Dimension | Measure | Segment;

export function membersOf(cube: Cube): AnyMember[] {
  return [...cube.dimensions, ...cube.measures, ...cube.segments];
}

/** The name of a member's cube, or a cube's own. */
export function cubeOf(target: Cube | AnyMember): string {
  return target.kind === 'cube' ? target.name : target.cube;
}

const cubesByName = perObject(
  ({ cubes }: SemanticModel) => new Map(cubes.map((cube) => [cube.name, cube])),
);
const membersByPath = perObject(
  ({ cubes }: SemanticModel) =>
    new Map(cubes.flatMap(membersOf).map((member) => [member.path, member])),
);

export function findCube(model: SemanticModel, name: string): Cube | undefined {
  return cubesByName(model).get(name);
}

export function findMember(model: SemanticModel, path: string): AnyMember | undefined {
  return membersByPath(model).get(path);
}

/** The catalog's tables, by their names in lower case. */
export const tablesByName = perObject(({ tables }: Catalog) =>
  groupBy(tables, ({ name }) => name.toLowerCase()),
);

/** What the engine would take the name for or, failing that, the one that differs only in case. */
export function pickByName<T>(
  token: Token,
  candidates: readonly T[],
  name: (candidate: T) => string,
): T[] {
  const written = nameOf(token);
  const folded = written.toLowerCase();
  const alike = candidates.filter((candidate) => name(candidate).toLowerCase() === folded);
  const wanted = token.kind === 'quoted' ? written : folded;
  const exact = alike.filter((candidate) => name(candidate) === wanted);
  return exact.length > 0 || new Set(alike.map(name)).size > 1 ? exact : alike;
}

/** The table that a cube reads; none for a cube made of a SELECT. */
export function cubeTable(cube: Cube, catalog: Catalog): CatalogTable | undefined {
  if (!('table' in cube.from)) return undefined;
  const [name, schema, database] = tokenize(cube.from.table)
    .filter(({ text }) => text !== '.')
    .reverse();
  if (!name || (database && pickByName(database, [catalog.database], String).length === 0)) return;
  const namesakes = tablesByName(catalog).get(nameOf(name).toLowerCase()) ?? [];
  const reachable = schema
    ? pickByName(schema, namesakes, (table) => table.schema)
    : catalog.searchPath.flatMap((path) => namesakes.filter((table) => table.schema === path));
  return pickByName(name, reachable, (table) => table.name)[0];
}

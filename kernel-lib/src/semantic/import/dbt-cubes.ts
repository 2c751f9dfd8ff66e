import type { Dimension } from '../model.js';
import { tableOf, type DbtModel, type DbtProject } from './dbt-project.js';
import { Draft, type Importing } from './draft.js';
import { plainSql } from './foreign-sql.js';
import type { Omissions } from './omissions.js';

/** A semantic model and the cube that it becomes, with its members under dbt's names. */
export interface DbtCube {
  readonly source: DbtModel;
  readonly draft: Draft;
  readonly dimensions: Map<string, Dimension>;
  readonly entities: Map<string, Dimension>;
  /** The dimension by which its metrics are dated. */
  readonly time: string | undefined;
}

export function dbtCubes(project: DbtProject, importing: Importing): Map<string, DbtCube> {
  const cubes = new Map<string, DbtCube>();
  for (const source of project.models.values()) {
    const cube = importing.omissions.attempt(`semantic model ${source.name}`, source.origin, () =>
      dbtCube(source, project, importing),
    );
    if (cube) cubes.set(source.name, cube);
  }
  const all = [...cubes.values()];
  all.forEach((cube, index) => addJoins(cube, all, all.slice(0, index), importing.omissions));
  return cubes;
}

/** Whether the entity picks out one row of the model. */
export function identifies(entity: string, { source }: DbtCube): boolean {
  const type = source.entities.find(({ name }) => name === entity)?.type;
  const isHistory = source.dimensions.some(
    (d) => d.validity_params ?? d.type_params?.validity_params,
  );
  return !isHistory && (type === 'primary' || type === 'unique');
}

function dbtCube(source: DbtModel, project: DbtProject, importing: Importing): DbtCube {
  const { omissions, catalog, cubeName } = importing;
  const from = { table: tableOf(source) };
  const draft = new Draft(cubeName(source.name), source, from, catalog);
  for (const name of project.metrics.keys()) draft.reserve(name);
  const aggregated = [...project.measures.values(), ...project.metrics.values()];
  const time =
    source.defaults?.agg_time_dimension ??
    aggregated.find((one) => one.model === source.name && one.agg_time_dimension)
      ?.agg_time_dimension ??
    undefined;
  const cube: DbtCube = { source, draft, dimensions: new Map(), entities: new Map(), time };

  for (const dimension of source.dimensions) {
    omissions.attempt(`dimension ${source.name}.${dimension.name}`, source.origin, () => {
      const sql = plainSql(dimension.expr ?? dimension.name);
      const type = dimension.type === 'time' ? 'time' : undefined;
      cube.dimensions.set(dimension.name, draft.addDimension(dimension, sql, type));
    });
  }
  for (const { name, expr, type } of source.entities) {
    omissions.attempt(`entity ${source.name}.${name}`, source.origin, () => {
      const dimension = draft.dimensionFor(plainSql(expr ?? name), name);
      cube.entities.set(name, dimension);
      if (type === 'primary' && identifies(name, cube)) draft.markKey(dimension);
    });
  }
  const dated = cube.dimensions.get(time ?? '');
  draft.timeDimension = dated?.type === 'time' ? dated.path : undefined;
  return cube;
}

function addJoins(
  cube: DbtCube,
  all: readonly DbtCube[],
  earlier: readonly DbtCube[],
  omissions: Omissions,
) {
  for (const [entity, from] of cube.entities) {
    const isOne = identifies(entity, cube);
    for (const other of all) {
      const to = other.entities.get(entity);
      if (!to || other === cube) continue;
      if (identifies(entity, other)) {
        // Two cubes with one identity are joined once, from the later of them.
        if (isOne && !earlier.includes(other)) continue;
        cube.draft.joins.push({
          to: other.draft.name,
          relationship: isOne ? 'one_to_one' : 'many_to_one',
          sql: `{${from.name}} = {${to.path}}`,
          inferred: false,
        });
      } else if (
        !isOne &&
        other.source.entities.some((e) => e.name === entity && e.type !== 'foreign')
      ) {
        const reason = `${other.source.name} keeps several versions of each ${entity}, which dbt chooses among by date.`;
        omissions.add(
          `join of ${cube.source.name} to ${other.source.name}`,
          cube.source.origin,
          reason,
        );
      }
    }
  }
}

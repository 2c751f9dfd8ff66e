import { findCube } from '../../semantic/index.js';
import type { Cube, Dimension, JoinStep, SemanticModel } from '../../semantic/index.js';

/** The one column by which a cube takes part in a join. */
export function joinColumn(step: JoinStep, cube: string, model: SemanticModel) {
  const owner = step.declaredBy === cube ? 'CUBE' : cube;
  const names = step.join.sql.replaceAll('"', '').split(/[^\w{}.]+/);
  const [found, more] =
    findCube(model, cube)?.dimensions.filter(
      (each) => each.public && names.includes(`{${owner}}.${each.column ?? ''}`),
    ) ?? [];
  return more ? undefined : found;
}

/** The column that tells a cube's rows apart by itself. */
export function soleKey({ dimensions }: Cube): Dimension | undefined {
  const [key, more] = dimensions.filter(({ primaryKey }) => primaryKey);
  return more ? undefined : key;
}

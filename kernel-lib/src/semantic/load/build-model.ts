import type { Measure, SemanticModel } from '../model.js';
import { dependenciesOf, fragmentsOf } from '../sql/references.js';
import { checkSource } from '../yaml/check-source.js';
import type { YamlSource } from '../yaml/yaml-source.js';
import { buildCube, inherit, locate } from './build-cube.js';
import { checkModel } from './check-model.js';
import { checkUnique } from './check-names.js';
import { modelFile } from './cube-schema.js';

export function buildModel(sources: readonly YamlSource[]): SemanticModel {
  const raw = sources.flatMap((source) =>
    checkSource(source, modelFile).cubes.map((cube, index) => locate(cube, index, source)),
  );
  checkUnique(raw);
  const model = { cubes: raw.map((cube) => buildCube(inherit(cube, raw))) };
  checkModel(model);
  const cubes = model.cubes.map((cube) => ({
    ...cube,
    measures: cube.measures.map((measure) => settlePercent(measure, model)),
  }));
  return { cubes };
}

const TIMES_100 = /\*\s*100(\.0*)?(?![\d.])|(?<![\d.])100(\.0*)?(\s*::\s*\w+)?\s*\*/;

/** Askbook's `percent` shows 0.5 as 50%. Many Cube models have multiplied by 100 already. */
function settlePercent(measure: Measure, model: SemanticModel): Measure {
  if (measure.format !== 'percent') return measure;
  const fragments = [measure, ...dependenciesOf(measure, model)].flatMap(fragmentsOf);
  const scaled = fragments.some((sql) => TIMES_100.test(sql));
  return scaled ? { ...measure, format: undefined, unit: '%' } : measure;
}

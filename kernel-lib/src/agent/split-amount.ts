import { measuresMoney } from '../grounding/index.js';
import type { Problem } from '../protocol/index.js';
import { cubeOf, findCube, findMember, inSentence, joinPath } from '../semantic/index.js';
import type { Measure, MetricQuery, SemanticModel } from '../semantic/index.js';

/** An invoice's total is that of all its lines, so no one product on them can claim the whole. */
export function splitAmount(
  measure: Measure,
  by: string,
  model: SemanticModel,
): Problem | undefined {
  if (measure.type !== 'sum' || !measuresMoney(measure)) return undefined;
  const { steps = [] } = joinPath(model, measure.cube, by) ?? {};
  const [first] = steps;
  if (first?.relationship !== 'one_to_many') return undefined;
  const [whole, part] = [measure.cube, by].map((name) =>
    inSentence(findCube(model, name)?.title ?? name),
  );
  return {
    code: 'cannot-compile',
    cause: `${measure.title} is kept for each of the ${whole} rows as a whole, so it cannot be shared out by ${part}.`,
    remedy: `Define a metric on ${first.to}, and ask for that.`,
  };
}

/** Why the plan's groups or filters would give one of its amounts to a part of its rows. */
export function splitAmountIn(plan: MetricQuery, model: SemanticModel): Problem | undefined {
  const membersAt = (paths: readonly string[]) =>
    paths.flatMap((path) => findMember(model, path) ?? []);
  const { measures, dimensions, filters = [], segments = [] } = plan;
  const cubes = membersAt([...[...dimensions, ...filters].map(({ member }) => member), ...segments])
    .filter(({ kind }) => kind !== 'measure')
    .map(cubeOf);
  return membersAt(measures.map(({ member }) => member))
    .filter((member) => member.kind === 'measure')
    .flatMap((measure) => cubes.map((cube) => splitAmount(measure, cube, model)))
    .find(Boolean);
}

import { nameWords, type Grounding } from '../../grounding/index.js';
import { cubeOf, findCube, flattened, joinPath, type SemanticModel } from '../../semantic/index.js';
import type { Reading } from './resolve.js';

const PROGRESS = /status|cancel|stage/i;

/** Whether each verb that a reading passed over says no more than the query does. */
export function bearsOutVerbs(
  { query, request, used }: Reading,
  { hunches }: Grounding,
  model: SemanticModel,
): boolean {
  const passed = (hunches?.ties ?? []).filter(
    (tie) => !used.some(({ kind, from, to }) => kind !== 'aside' && from < tie.to && tie.from < to),
  );
  if (passed.length === 0) return true;
  const { measures, dimensions: shown, filters = [] } = flattened(query);
  const members = [...query.measures, ...shown, ...filters, ...measures].map(
    ({ member }) => member,
  );
  const [base = '', ...others] = members.map((member) => member.split('.')[0] ?? '');
  const between = others.flatMap((other) => joinPath(model, base, other)?.steps ?? []);
  const cubes = [base, ...between.map(({ to }) => to)].flatMap((it) => findCube(model, it) ?? []);
  const names = [...members, ...cubes.map(({ name }) => name)].flatMap((name) =>
    name.split('.').flatMap(nameWords),
  );
  const hasProgress = cubes.some(({ dimensions }) =>
    dimensions.some(({ name }) => PROGRESS.test(name)),
  );
  const goesThroughLink =
    between.some(
      ({ relationship }, at) =>
        relationship === 'many_to_one' && between[at - 1]?.relationship === 'one_to_many',
    ) && !names.some((name) => /^(has?|own|owned|owner|ownership)$/.test(name));
  // Those who work for Nancy are not the employees called Nancy.
  const namesItself = request.conditions.some(
    ({ target }) =>
      cubeOf(target) === base &&
      (/^(first|last|full|sur)?_?name$/i.test(target.name) ||
        (target.kind === 'dimension' && cubes[0]?.labelDimension === target.path)),
  );
  // "Which country is Delta affiliated with?" asks for a column of the thing that is named.
  const asksOfOne =
    !request.entity &&
    request.operands.length === 0 &&
    passed.every(({ isDeed, needs }) => !isDeed && !needs) &&
    !query.dimensions.some(({ member }) => /name$/i.test(member));
  return (
    (!namesItself || asksOfOne) &&
    passed.every(
      ({ isDeed, isDirect, needs, unless }) =>
        !(isDirect && goesThroughLink) &&
        !(isDeed && hasProgress) &&
        (!needs || names.some((name) => needs.test(name))) &&
        !names.some((name) => unless?.test(name)),
    )
  );
}

import { joinPath } from './join-path.js';
import { findCube, findMember } from './lookup.js';
import type { MetricQuery } from './metric-query.js';
import type { SemanticModel } from './model.js';
import { flattened } from './query-parts.js';

/** The members and joins of a query that Askbook guessed, and that no person has confirmed. */
export function inferredMeanings(query: MetricQuery, model: SemanticModel): string[] {
  const titles = [...query.measures.map(({ member }) => member), ...membersBeside(query)]
    .map((member) => findMember(model, member) ?? findCube(model, member))
    .flatMap((known) => (known?.inferred ? [known.title] : []));
  const joins = inferredJoins(query, model).map((join) => `the join of ${join}`);
  return [...new Set(titles), ...joins];
}

export function inferredJoins(query: MetricQuery, model: SemanticModel): string[] {
  const cubes = membersBeside(query).map((member) => cubeOfPath(member, model));
  const steps = rootsOf(query, model).flatMap((root) =>
    cubes.flatMap((cube) => joinPath(model, root, cube)?.steps ?? []),
  );
  const inferred = steps.filter(({ join }) => join.inferred);
  return [...new Set(inferred.map(({ declaredBy, join }) => `${declaredBy} to ${join.to}`))];
}

/** The cubes that a query measures, or else lists. */
export function rootsOf({ measures, dimensions }: MetricQuery, model: SemanticModel): string[] {
  return (measures.length > 0 ? measures : dimensions).map(({ member }) =>
    cubeOfPath(member, model),
  );
}

export function cubeOfPath(member: string, model: SemanticModel): string {
  return findMember(model, member)?.cube ?? member;
}

/** Every member that a query names, besides its measures. */
function membersBeside(query: MetricQuery): string[] {
  const { dimensions, filters = [], periods = [], order = [], segments = [] } = flattened(query);
  const used = [...dimensions, ...filters, ...periods, ...order.map(({ by }) => by)];
  return [...used.map(({ member }) => member), ...segments];
}

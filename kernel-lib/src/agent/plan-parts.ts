import {
  findCube,
  findMember,
  flattened,
  type Cube,
  type Filter,
  type MetricQuery,
  type Quantity,
  type SemanticModel,
} from '../semantic/index.js';

export function pathsIn(plan: MetricQuery): string[] {
  const {
    measures,
    dimensions,
    filters = [],
    periods = [],
    order = [],
    segments = [],
  } = flattened(plan);
  const parts = [...measures, ...dimensions, ...filters, ...periods, ...order.map(({ by }) => by)];
  return [...parts.map(({ member }) => member), ...segments, ...(plan.keys ?? [])];
}

/** The cube whose rows a plan adds up or lists. */
export function rootOf(plan: MetricQuery, model: SemanticModel): string {
  const [{ member } = { member: '' }] = [
    ...plan.measures,
    ...(plan.filters ?? []).filter((filter) => isOnGroups(filter, model)),
    ...plan.dimensions,
  ];
  return findMember(model, member)?.cube ?? member;
}

export function isOnGroups({ member, aggregate }: Filter, model: SemanticModel): boolean {
  return aggregate !== undefined || findMember(model, member)?.kind !== 'dimension';
}

/** True if a filter tests the groups' figures, and not the rows. */
export function selectsGroups({ filters = [] }: MetricQuery, model: SemanticModel): boolean {
  return filters.some((filter) => isOnGroups(filter, model));
}

export function cubeOfQuantity({ member }: Quantity, model: SemanticModel): Cube | undefined {
  return findCube(model, findMember(model, member)?.cube ?? member);
}

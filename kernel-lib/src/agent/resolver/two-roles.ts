import { cubeOf, findCube, type Cube, type SemanticModel } from '../../semantic/index.js';
import { goesAgainst } from '../direction.js';
import type { Condition } from './clause.js';
import { joinColumn } from './keys.js';
import type { Request } from './request.js';

/** A transfer has two stores. "From Midtown" tests the one that it leaves, by an inner query. */
export function withRolesChosen(request: Request, base: Cube, model: SemanticModel): Request {
  const chosen = (condition: Condition): Condition => {
    const { filter, preposition } = condition;
    const parent = findCube(model, cubeOf(condition.target));
    const roles = base.joins
      .filter(({ to }) => to === parent?.name && parent !== base)
      .map((join) => {
        const step = { ...join, from: base.name, declaredBy: base.name, join };
        return { own: joinColumn(step, base.name, model), key: joinColumn(step, join.to, model) };
      });
    const [role, rival] = roles.filter(({ own }) => !goesAgainst(preposition, own?.name ?? ''));
    if (roles.length !== 2 || rival || !role?.own || !role.key || role.key === condition.target)
      return condition;
    if (filter.operator !== 'in' || filter.or || filter.query || filter.values.length === 0)
      return condition;
    const query = { measures: [], dimensions: [{ member: role.key.path }], filters: [filter] };
    return {
      ...condition,
      target: role.own,
      named: true,
      filter: { member: role.own.path, operator: 'in', values: [], query },
    };
  };
  return { ...request, conditions: request.conditions.map(chosen) };
}

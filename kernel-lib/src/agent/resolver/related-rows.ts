import { nameWords } from '../../grounding/index.js';
import { cubeOf, findCube, joinPath, leadsToOne } from '../../semantic/index.js';
import type { Cube, Dimension, JoinStep, SemanticModel } from '../../semantic/index.js';
import { countOf, countsDistinct, countsRows, type Condition } from './clause.js';
import { dimensionAt, ensure } from './draft.js';
import { joinColumn } from './keys.js';
import { numberColumn } from './period-filters.js';
import { shownColumns, type Request } from './request.js';

const LASTING =
  /^(customer|client|user|member|employee|person|student|patient|store|shop|product|supplier|account)$/;

/** Says "with no orders" and "who placed an order" in conditions. Throws `Doubtful` if none can. */
export function withRelatedRows(request: Request, model: SemanticModel): Request {
  const { related, operands, entity, conditions, segments, context } = request;
  if (!related) return request;
  // "Cities with no orders" are not the cities of stores with none, but names stand for their rows.
  const label = shownColumns(request).find(
    ({ cube, path }) => findCube(model, cube)?.labelDimension === path,
  );
  const subject = operands[0]?.target ?? entity ?? label;
  ensure(subject && !request.ranking && !request.against && !operands.some(countsDistinct));
  const own = cubeOf(subject);
  // "No stock" may be a row that says zero.
  ensure(!/stock|inventory|balance/i.test(related.cube.name));
  // "Customers who placed an order" are listed, though a count may go by that name.
  const asksHowMany = ['many', 'number', 'count', 'total'].some((word) => request.says.has(word));
  ensure(asksHowMany || request.groups.length > 0 || !operands.some(countsRows));
  // In "customers of stores with no orders" it is the stores that have none.
  ensure([...context, ...(entity ? [entity] : [])].every(({ name }) => name === own));
  ensure(operands.every(countsRows) || context.length > 0);
  ensure(shownColumns(request).every(({ cube }) => cube === own));
  ensure(conditions.every(({ aggregated }) => !aggregated));
  const path = joinPath(model, own, related.cube.name);
  const [first, second] = path?.steps ?? [];
  ensure(first && !path?.ambiguous);
  const route = path?.steps.map(({ relationship }) => relationship).join() ?? '';
  // A table that only links two others has no name of its own.
  const isLinked =
    route === 'one_to_many,many_to_one' && !findCube(model, first.to)?.labelDimension;
  ensure(!second || isLinked || /^one_to_many(,one_to_many)+$/.test(route));

  const isOfThem = (cube: string) => !leadsToOne(model, own, cube) || cube === related.cube.name;
  const theirs = conditions.filter(({ target }) => isOfThem(cubeOf(target)));
  const of = request.period && (request.period.of ?? dateOf(related.cube, model));
  ensure(!request.period || of);
  // "Orders with a refund last month" may be last month's orders.
  if (request.period && !request.period.of && findCube(model, own)?.timeDimension)
    ensure(LASTING.test(nameWords(own).at(-1) ?? ''));
  const period = request.period && { ...request.period, of };
  const isNarrowed =
    theirs.length > 0 || [...segments, ...(of ? [of] : [])].some(({ cube }) => isOfThem(cube));
  const listed = subject === label ? findCube(model, own) : entity;
  const named = { ...request, entity: listed, period, related: undefined, hasRelated: true };
  const adding = (condition: Condition) => ({ ...named, conditions: [...conditions, condition] });

  if (related.exists) {
    ensure(theirs.length === 0 && segments.every(({ cube }) => !isOfThem(cube)));
    return adding(matched(path?.steps.at(-1) ?? first, 'not_null', model));
  }
  if (!isNarrowed && (!second || isLinked)) return adding(matched(first, 'is_null', model));

  // None that meet a condition: count those that do, and keep the groups with none.
  ensure(operands.length === 0 && request.groups.length === 0 && !request.sort);
  ensure(first.relationship === 'one_to_many');
  ensure(theirs.every(({ target }) => leadsToOne(model, related.cube.name, cubeOf(target))));
  ensure(
    theirs.every(
      ({ filter, joinedBy }) => !filter.operator.startsWith('not') && joinedBy !== 'and',
    ),
  );
  const { quantity, target } = countOf(related.cube);
  const filter = { ...quantity, operator: 'in', values: [0] } as const;
  return adding({ filter, target, aggregated: true, named: true });
}

function dateOf(cube: Cube, model: SemanticModel): Dimension | undefined {
  return dimensionAt(model, cube.timeDimension) ?? numberColumn(cube, 'year');
}

/** Tests a column that is null just when the join found no row. */
function matched(
  step: JoinStep,
  operator: 'is_null' | 'not_null',
  model: SemanticModel,
): Condition {
  const columns = findCube(model, step.to)?.dimensions.filter((each) => each.public) ?? [];
  const target = columns.find(({ primaryKey }) => primaryKey) ?? joinColumn(step, step.to, model);
  ensure(target);
  const filter = { member: target.path, operator, values: [] };
  return { filter, target, aggregated: false, named: true, isWitness: true };
}

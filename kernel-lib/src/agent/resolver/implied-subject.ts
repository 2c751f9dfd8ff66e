import { GOODS, namesAnAmount, nameWords, PEOPLE } from '../../grounding/index.js';
import { findCube, type SemanticModel } from '../../semantic/index.js';
import { countOf } from './clause.js';
import type { Request } from './request.js';

/** Settles whether the question's noun is listed, counted, added up or left unsaid. */
export function withImpliedSubject(request: Request, model: SemanticModel): Request {
  return askingWhat(askingWho(addingUpItsNoun(countingItsNoun(request)), model), model);
}

/** "Orders per month" counts the orders. */
function countingItsNoun(request: Request): Request {
  const { entity, plural, shown, operands, groups, ranking, sort, opening, conditions } = request;
  const isBare =
    shown.length === 0 &&
    operands.length === 0 &&
    !ranking &&
    !sort &&
    conditions.every(({ aggregated }) => !aggregated);
  if (
    !entity ||
    !plural ||
    namesAnAmount(entity) ||
    !isBare ||
    groups.length === 0 ||
    /^(list|which|what|who|find)$/.test(opening)
  )
    return request;
  return { ...request, entity: undefined, operands: [countOf(entity)] };
}

/** "How much have customers in Germany spent?" asks for one figure. */
function addingUpItsNoun(request: Request): Request {
  const { entity, says, opening, shown, operands, ranking, context } = request;
  const isOneFigure = shown.length === 0 && operands.length === 1 && !ranking;
  return entity && isOneFigure && opening === 'how' && says.has('much')
    ? { ...request, entity: undefined, context: [...context, entity] }
    : request;
}

/** "What is sold out?" asks for the goods. */
function askingWhat(request: Request, model: SemanticModel): Request {
  const { opening, entity, shown, operands, ranking, segments } = request;
  if (opening !== 'what' || entity || ranking || shown.length + operands.length > 0) return request;
  const goods = findCube(model, segments[0]?.cube ?? '')?.joins.find(({ to }) =>
    GOODS.test(nameWords(to).join()),
  );
  return goods ? { ...request, entity: findCube(model, goods.to), plural: true } : request;
}

/** "Who has the highest salary?" asks for one of the people whose column that is. */
function askingWho(request: Request, model: SemanticModel): Request {
  const { opening, entity, shown, ranking } = request;
  const by = ranking?.by;
  const buyers = model.cubes.filter(({ name }) =>
    /^(customer|client)$/.test(nameWords(name).join()),
  );
  const asksForBuyer =
    opening === 'who' && ranking && ['spent', 'spends'].some((word) => request.says.has(word));
  if (asksForBuyer && !entity && shown.length === 0 && buyers.length === 1)
    return { ...request, entity: buyers[0] };
  if (
    opening !== 'who' ||
    entity ||
    shown.length > 0 ||
    by?.target.kind !== 'dimension' ||
    by.aggregated
  )
    return request;
  const owner = findCube(model, by.target.cube);
  return owner && PEOPLE.test(nameWords(owner.name).at(-1) ?? '')
    ? { ...request, entity: owner }
    : request;
}

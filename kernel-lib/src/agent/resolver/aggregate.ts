import { columnsReadBy, nameWords, wordsNaming } from '../../grounding/index.js';
import { cubeOf, type MetricQuery, type Quantity } from '../../semantic/index.js';
import { groupAsAsked } from './asked-groups.js';
import { calculate } from './calculate.js';
import { isAdditive, type Operand } from './clause.js';
import { ensureSharedByDivisor } from './divisor.js';
import { ensure, keysOf, type Draft } from './draft.js';
import { limitOf, order } from './order.js';
import { shownColumns, type Request } from './request.js';

/** Columns whose sum means nothing. */
const PER_UNIT = [
  'unit',
  'list',
  'rate',
  'ratio',
  'pct',
  'percent',
  'percentage',
  'avg',
  'average',
];
const OF_TRADE = ['sold', 'sale', 'revenue', 'quantity', 'unit'];

/** The measures, groups, order and limit of a question that adds rows up. */
export function aggregate(
  request: Request,
  draft: Draft,
  figures: readonly Operand[],
  by: Operand | undefined,
): Omit<MetricQuery, 'dimensions'> {
  const { ranking } = request;
  const having = request.conditions.filter(({ aggregated }) => aggregated);
  ensure(!by || by.aggregated);
  for (const figure of figures) admitFigure(figure, request, draft);

  const subjects = groupBySubject(request, draft, by, having.length > 0);
  groupAsAsked(request, draft);
  for (const figure of figures) ensureSharedByDivisor(figure, request, draft);
  const { dimensions } = draft;
  ensure(
    figures.every((figure) => !dimensions.some(({ member }) => isFigureOf(member, figure, draft))),
  );
  // Split by its children, a parent's amount would count once in each group, and its date would not be theirs.
  if (draft.groupsByChildren)
    ensure(
      !figures.some(isAdditive) &&
        !(request.period && request.operands.length > 0 && dimensions.length > subjects),
    );
  // "How many stores have more than 5 orders" counts groups.
  if (having.length > 0 && subjects === 0) {
    ensure(
      request.groups.length > 0 && having.every(({ target }) => cubeOf(target) === draft.base.name),
    );
  }
  if (ranking)
    ensure(subjects > 0 && (dimensions.length > subjects || request.groups.length === 0));
  if (dimensions.length === 0)
    ensure(
      !/^(list|who)$/.test(request.opening) &&
        (!request.says.has('which') || /^(what|how)$/.test(request.opening)),
    );

  const measures = unique([
    ...figures.map(({ quantity }) => quantity),
    ...having.map(({ filter }) => filter),
  ]);
  const calculations = calculate(request, draft, measures.length);
  const per = dimensions.slice(subjects).map(({ member }) => member);
  const limit = limitOf(request);
  ensure(!ranking || limit || per.length === 0);
  // "None" is no answer to "which?".
  if (limit || ranking?.about?.length === 0)
    for (const { path } of shownColumns(request).slice(0, request.entity ? 0 : 1))
      draft.required.add(path);
  // Nor are the rows that belong to no store a store.
  const [key] =
    (ranking ?? having[0]) && request.entity?.inferred && request.entity !== draft.base
      ? keysOf(request.entity)
      : [];
  if (key) draft.required.add(key.path);
  return {
    measures,
    ...(calculations.length > 0 && { calculations }),
    ...order(request, draft, by, measures),
    ...(limit && { limit: { ...limit, ...(per.length > 0 && { per }) } }),
  };
}

/** Nobody asks for the sum of the totals by total. */
function isFigureOf(member: string, { quantity, target }: Operand, { model }: Draft): boolean {
  const summed = target.kind === 'measure' && target.inferred ? columnsReadBy(target, model) : [];
  return member === quantity.member || summed.some(({ path }) => path === member);
}

function admitFigure({ target, quantity }: Operand, request: Request, draft: Draft): void {
  const isDefined = target.kind === 'measure' && !target.inferred;
  // Figures of different cubes share their groups, but not surely their conditions.
  ensure(isDefined || cubeOf(target) === draft.base.name);
  draft.cubes.add(cubeOf(target));
  // With the rows themselves named, "highest sales" may be one row's and not a sum.
  if (target.kind === 'measure' && !isDefined && request.ranking)
    ensure(!request.context.includes(draft.base));
  // "How much do the stores make?" is not their number.
  if (request.opening === 'how' && request.says.has('much') && target.kind === 'measure')
    ensure(target.type !== 'count' || request.operands.every((it) => it.target !== target));
  if (quantity.aggregate === 'sum')
    ensure(!nameWords(target.name).some((part) => PER_UNIT.includes(part)));
  if (quantity.aggregate === 'count_distinct') ensure(!mayMeanPieces(target, request, draft));
  // "Sell" adds nothing to "how many units", but much to "how many products".
  if (request.says.has('sell') || request.says.has('sold'))
    ensure(wordsNaming(target).some((part) => OF_TRADE.includes(part)));
}

/** Beside a column of quantities, "how many items" may be their sum, and not the kinds of item. */
function mayMeanPieces({ name }: Operand['target'], { says, period }: Request, { base }: Draft) {
  const goods = period ? /^(item|article|piece|product|part)$/ : /^(item|article|piece)$/;
  return (
    nameWords(name).some((word) => goods.test(word)) &&
    ![...says].some((word) => /^(different|distinct|unique|kinds|types|names)$/.test(word)) &&
    base.dimensions.some((each) => each.type === 'number' && /quantit|qty|units/i.test(each.name))
  );
}

/** Groups by what the question opens with, as in "which store…". Returns how many groups that made. */
function groupBySubject(
  request: Request,
  draft: Draft,
  by: Operand | undefined,
  hasHaving: boolean,
): number {
  const { ranking, shown, operands, sort } = request;
  const selects = ranking !== undefined || hasHaving;
  // In "the city of members and their number", the members are only whose city it is.
  const entity =
    request.entity === draft.base && shown.length > 0 && !selects ? undefined : request.entity;
  const isOwnMeasure =
    by?.target.kind === 'measure' && !by.target.inferred && !by.target.type.startsWith('count');
  if (entity === draft.base) ensure(hasHaving || isOwnMeasure);

  for (const group of shown) draft.groupBy(group);
  if (entity && shown.length === 0) draft.groupBy({ by: entity });
  else if (entity) draft.keepApart(entity);

  if (draft.dimensions.length > 0 && request.groups.length === 0 && !selects) {
    // "The name and the highest age" may be one person's.
    ensure(
      operands.every(
        ({ quantity }) => quantity.aggregate !== 'min' && quantity.aggregate !== 'max',
      ),
    );
    ensure(sort ?? (operands.length > 0 && (!entity || shown.length > 0)));
  }
  return draft.dimensions.length;
}

function unique(quantities: readonly Quantity[]): Quantity[] {
  const bare = quantities.map(({ member, aggregate: how, percentile, where, per, unit }) => ({
    member,
    ...(where && { where }),
    ...(per && { per }),
    ...(unit && { unit }),
    ...(how && { aggregate: how }),
    ...(percentile !== undefined && { percentile }),
  }));
  return [...new Map(bare.map((quantity) => [JSON.stringify(quantity), quantity])).values()];
}

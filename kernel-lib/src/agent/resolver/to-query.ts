import { GRAINS, stepBack, stepBackIn } from '../../grounding/index.js';
import type {
  Calculation,
  Dimension,
  Filter,
  MetricQuery,
  Quantity,
} from '../../semantic/index.js';
import { countOf, cubeOf, plainColumn, type Change, type Group, type Operand } from './clause.js';
import { impliedColumn } from './conditions.js';
import { Draft, ensure, isSameThing, labelOf } from './draft.js';
import { restrictTo } from './period-filters.js';
import { shownColumns, type Request } from './request.js';

/** What a ranking goes by, where the question leaves it to an adjective or to its one figure. */
export function rankedBy(request: Request, draft?: Draft): Operand | undefined {
  const { ranking, entity, operands } = request;
  if (!ranking?.about)
    return ranking && (ranking.by ?? (operands.length === 1 ? operands[0] : undefined));
  if (ranking.about.length === 0) return draft && countOf(draft.base);
  const column = entity && impliedColumn(entity.dimensions, ranking.about);
  return column && plainColumn(column);
}

/** Throws `Doubtful` unless the request has exactly one sensible meaning. */
export function toQuery(request: Request, draft: Draft): MetricQuery {
  const by = rankedBy(request, draft);
  ensure(!request.ranking || by);
  const figures = [...request.operands, by, request.sort?.by].flatMap((operand) =>
    operand?.aggregated ? [operand] : [],
  );
  const isGrouped = figures.length > 0 || request.conditions.some(({ aggregated }) => aggregated);
  const restriction = restrict(request, draft, isGrouped);
  const shape = isGrouped ? aggregate(request, draft, figures, by) : list(request, draft, by);
  // "Singers in concerts" narrows the singers in a way that no clause has said.
  ensure(
    request.context.every(
      ({ name }) => draft.cubes.has(name) && isNeeded(name, request, draft, figures),
    ),
  );
  const keys = [...new Set(draft.keys)].filter(
    (key) => !draft.dimensions.some(({ member }) => member === key),
  );
  const present = [...draft.required].map(({ path }): Filter => ({
    member: path,
    operator: 'not_null',
    values: [],
  }));
  const filters = [...(restriction.filters ?? []), ...present];
  return {
    ...shape,
    dimensions: draft.dimensions,
    ...(keys.length > 0 && { keys }),
    ...restriction,
    ...(filters.length > 0 && { filters }),
  };
}

function isNeeded(
  cube: string,
  request: Request,
  draft: Draft,
  figures: readonly Operand[],
): boolean {
  const targets = [...request.conditions, ...figures].map(({ target }) => cubeOf(target));
  const grouped = draft.dimensions.map(({ member }) => member.split('.')[0]);
  const passedThrough =
    cube !== draft.base.name && [...targets, ...grouped].some((other) => other !== draft.base.name);
  return (
    cube === draft.base.name || targets.includes(cube) || grouped.includes(cube) || passedThrough
  );
}

function restrict(request: Request, draft: Draft, isGrouped: boolean): Partial<MetricQuery> {
  const { conditions, segments, period, says } = request;
  const named = (cube: string) => request.context.some(({ name }) => name === cube);
  for (const { target, filter, aggregated, joinedBy, named: isNamed } of conditions) {
    const toMany = draft.reach(cubeOf(target));
    if (aggregated) {
      continue;
    }
    // Among many related rows, "not", "only" and "and" speak of all of them, and a filter of any.
    if (toMany)
      ensure(
        (isNamed || named(cubeOf(target))) &&
          !filter.operator.startsWith('not') &&
          joinedBy !== 'and' &&
          !says.has('only'),
      );
    if (joinedBy === 'and')
      ensure(isGrouped || filter.operator === 'not_in' || isLabel(target, draft));
    if (
      target.kind === 'dimension' &&
      (joinedBy === 'versus' || (joinedBy && says.has('compare')))
    ) {
      ensure(isGrouped);
      draft.groupBy({ by: target });
    }
    // A bare "Pakistan" is the country, rather than the server country.
    const isVariant = (other: Dimension) =>
      other !== target && target.title.toLowerCase().endsWith(` ${other.title.toLowerCase()}`);
    if (!isNamed && draft.cube(cubeOf(target))?.dimensions.some(isVariant)) draft.cost += 0.2;
    // "Cities in Luxembourg" are not the cities called Luxembourg.
    if (isLabel(target, draft))
      draft.cost +=
        !isNamed &&
        target.kind === 'dimension' &&
        target.cube === draft.base.name &&
        isAboutMany(request)
          ? 3
          : -0.3;
  }
  const equalities = conditions
    .filter(({ filter }) => filter.operator === 'in')
    .map(({ target }) => target);
  ensure(new Set(equalities).size === equalities.length);
  for (const { cube } of segments) ensure(!draft.reach(cube) || isGrouped);

  const on = period && (period.of ?? draft.time);
  const dated = period && on && restrictTo(period.range, on, draft.cube(on.cube));
  if (period) ensure(on && dated && (!draft.reach(on.cube) || isGrouped));
  const filters: Filter[] = [...conditions.map(({ filter }) => filter), ...(dated?.filters ?? [])];
  return {
    ...(filters.length > 0 && { filters }),
    ...(segments.length > 0 && { segments: segments.map(({ path }) => path) }),
    ...(dated?.periods && { periods: dated.periods }),
  };
}

function isAboutMany({ operands, entity, plural }: Request): boolean {
  return operands.some(({ target }) => target.kind === 'cube') || (entity !== undefined && plural);
}

function isLabel(target: Operand['target'], draft: Draft): boolean {
  return target.kind === 'dimension' && draft.cube(target.cube)?.labelDimension === target.path;
}

function aggregate(
  request: Request,
  draft: Draft,
  figures: readonly Operand[],
  by: Operand | undefined,
) {
  const { ranking, sort, shown, groups, conditions } = request;
  const having = conditions.filter((condition) => condition.aggregated);
  ensure(!by || by.aggregated);
  for (const { target } of figures) {
    // Figures of different cubes share their groups, but not surely their conditions.
    if (cubeOf(target) !== draft.base.name) ensure(target.kind === 'measure' && !target.inferred);
    draft.cubes.add(cubeOf(target));
    // With the rows themselves named, "highest sales" may be one row's and not a sum.
    if (target.kind === 'measure' && target.inferred && ranking)
      ensure(!request.context.includes(draft.base));
  }

  const entity =
    request.entity === draft.base && shown.length > 0 && !ranking && having.length === 0
      ? undefined
      : request.entity;
  if (entity)
    ensure(
      entity !== draft.base ||
        having.length > 0 ||
        (by?.target.kind === 'measure' &&
          !by.target.inferred &&
          !by.target.type.startsWith('count')),
    );
  for (const group of shown) draft.groupBy(group);
  if (entity && shown.length === 0) draft.groupBy({ by: entity });
  else if (entity) draft.keepApart(entity);
  const subjects = draft.dimensions.length;
  // "The name and the highest age" may be one person's.
  if (subjects > 0 && groups.length === 0 && !ranking && having.length === 0) {
    ensure(request.operands.every(({ quantity }) => !/^m(in|ax)$/.test(quantity.aggregate ?? '')));
    ensure(request.operands.length > 0 || sort);
    ensure(!entity || shown.length > 0 || sort);
  }

  for (const { group, word } of groups) {
    ensure(!isAverageOfTotals(request, group, word, draft));
    const cube = 'by' in group && group.by.kind === 'cube' ? group.by : undefined;
    ensure(cube !== draft.base);
    if (cube && !ranking)
      ensure(shownColumns(request).every((column) => column.cube === cube.name));
    if (cube && !ranking && shownColumns(request).some((column) => column.cube === cube.name))
      draft.keepApart(cube);
    else draft.groupBy(group);
  }
  ensure(
    figures.every(
      ({ quantity }) => !draft.dimensions.some(({ member }) => member === quantity.member),
    ),
  );
  if (having.length > 0) ensure(subjects > 0 || groups.length > 0);
  // "How many stores have more than 5 orders" counts groups.
  if (having.length > 0 && subjects === 0)
    ensure(having.every(({ target }) => cubeOf(target) === draft.base.name));
  if (ranking) ensure(subjects > 0 && (draft.dimensions.length > subjects || groups.length === 0));
  if (draft.dimensions.length === 0)
    ensure(!request.says.has('list') && !request.says.has('which'));

  const measures = unique([
    ...figures.map(({ quantity }) => quantity),
    ...having.map(({ filter }) => quantityOf(filter)),
  ]);
  const calculations = calculate(request, draft, measures.length);
  const per = draft.dimensions.slice(subjects).map(({ member }) => member);
  const count = ranking && (ranking.count ?? (request.plural ? undefined : 1));
  ensure(!ranking || count !== undefined || per.length === 0);
  return {
    measures,
    ...(calculations.length > 0 && { calculations }),
    ...order(request, draft, by, measures),
    ...(count !== undefined && { limit: { count, ...(per.length > 0 && { per }) } }),
  };
}

/** "Average sales per month" may be the average of monthly totals. */
function isAverageOfTotals(
  { operands }: Request,
  group: Group,
  word: string,
  { base }: Draft,
): boolean {
  const addsUp = ({ target }: Operand) =>
    target.kind === 'dimension' &&
    base.measures.some(
      ({ type, sql }) => type === 'sum' && sql?.includes(target.column ?? target.name),
    );
  const isUnit =
    'grain' in group || group.by.kind === 'cube' || GRAINS.some((grain) => grain === group.by.name);
  return (
    /^per$|ly$/.test(word) &&
    isUnit &&
    operands.some((operand) => operand.quantity.aggregate === 'avg' && addsUp(operand))
  );
}

function calculate(request: Request, draft: Draft, measures: number): Calculation[] {
  const changes = [...request.changes, ...comparison(request)];
  ensure(changes.length === 0 || measures === 1);
  return changes.map((change) => {
    const grain = draft.dimensions.find((dimension) => dimension.grain)?.grain;
    if (change.kind === 'share')
      ensure(
        draft.dimensions.length > 0 &&
          !request.conditions.some(({ filter }) =>
            draft.dimensions.some(({ member }) => member === filter.member),
          ),
      );
    if (change.kind === 'running') ensure(grain);
    if (change.kind === 'rolling') {
      if (grain) ensure(grain === change.grain);
      else draft.groupBy({ grain: change.grain });
      return { kind: 'rolling', periods: change.periods, measure: 0 };
    }
    if (change.kind === 'previous' && !grain && !spansOne(request, change))
      draft.groupBy({ grain: change.offset });
    return { ...change, measure: 0 };
  });
}

/** True when the period, moved back by the offset, does not overlap itself. */
function spansOne({ period }: Request, { offset }: Extract<Change, { kind: 'previous' }>): boolean {
  const earlier = period && stepBack(period.range, offset);
  return (
    earlier?.before !== undefined &&
    period?.range.from !== undefined &&
    earlier.before <= period.range.from
  );
}

/** "2026 against 2025" and "last month against the previous month" both take one step back. */
function comparison({ period, against }: Request): Change[] {
  if (!against) return [];
  const lands = (grain: (typeof GRAINS)[number]) => {
    const earlier = period && stepBack(period.range, grain);
    return earlier?.from === against.range.from && earlier?.before === against.range.before;
  };
  const offset = stepBackIn(against.range.phrase) ?? GRAINS.slice(1).find(lands);
  ensure(offset);
  return [{ kind: 'previous', offset }];
}

function list(
  request: Request,
  draft: Draft,
  by: Operand | undefined,
): Omit<MetricQuery, 'dimensions'> {
  const { entity, ranking, conditions, groups, distinct } = request;
  const { base } = draft;
  const columns = shownColumns(request);
  const label = labelOf(base, draft.model);
  ensure(
    columns.length === request.shown.length && request.changes.length === 0 && !request.against,
  );
  const isOwn = (cube: string) => isSameThing(draft.model, base.name, cube) && !draft.reach(cube);
  ensure(
    columns.every(({ cube }) => isOwn(cube)) && (entity ?? base) === base && (entity ?? columns[0]),
  );
  // "Each" before the listed thing itself adds nothing.
  ensure(
    groups.every(
      ({ group, word }) => 'by' in group && group.by === base && word !== 'by' && !ranking,
    ),
  );
  const isRows =
    entity !== undefined || groups.length > 0 || columns.some((column) => column === label);
  // "The population of Asia" is a sum, though it reads like "the population of Aruba".
  if (!isRows && columns.every(({ type }) => type !== 'string')) {
    ensure(
      conditions.some(
        ({ target }) =>
          target.kind === 'dimension' &&
          target.cube === base.name &&
          (target === label || target.primaryKey),
      ),
    );
  }
  if (ranking)
    ensure(
      isRows && !distinct && by && isOwn(cubeOf(by.target)) && (ranking.count ?? !request.plural),
    );

  const involved = [by, request.sort?.by, ...conditions].flatMap((each) =>
    each?.target.kind === 'dimension' && each.target.cube === base.name ? [each.target] : [],
  );
  const everything = base.dimensions.filter((dimension) => dimension.public);
  const described: Dimension[] =
    label && involved.length > 0 && !involved.includes(label) ? [label, ...involved] : everything;
  const ranked = by?.target.kind === 'dimension' ? [by.target] : [];
  for (const { path } of new Set(columns.length > 0 ? [...columns, ...ranked] : described))
    draft.dimensions.push({ member: path });

  const rows = !distinct && (isRows || columns.some(({ type }) => type !== 'string'));
  if (!rows && request.sort?.by)
    ensure(columns.some((column) => column === request.sort?.by?.target));
  return {
    measures: [],
    ...(rows && { rowsOf: base.name }),
    ...order(request, draft, by, []),
    ...(ranking && { limit: { count: ranking.count ?? 1 } }),
  };
}

function order(
  request: Request,
  draft: Draft,
  by: Operand | undefined,
  measures: readonly Quantity[],
) {
  const { ranking, sort } = request;
  if (ranking && by) {
    ensure(!sort || (!sort.by && sort.descending === ranking.descending));
    return { order: [{ by: by.quantity, descending: ranking.descending }] };
  }
  if (!sort) return {};
  const [onlyColumn, another] = draft.dimensions;
  const byName = request.says.has('alphabetical') || request.says.has('alphabetically');
  const implied =
    measures.length === 1 && !byName
      ? measures[0]
      : !another && onlyColumn
        ? { member: onlyColumn.member }
        : undefined;
  const key = sort.by?.quantity ?? implied;
  ensure(key && (!sort.by || !draft.reach(cubeOf(sort.by.target))));
  if (measures.length > 0 && sort.by && !sort.by.aggregated)
    ensure(draft.dimensions.some(({ member }) => member === key.member));
  return { order: [{ by: key, descending: sort.descending ?? sort.word.startsWith('rank') }] };
}

function quantityOf({ member, aggregate, percentile }: Quantity): Quantity {
  return {
    member,
    ...(aggregate && { aggregate }),
    ...(percentile !== undefined && { percentile }),
  };
}

function unique(quantities: readonly Quantity[]): Quantity[] {
  return [...new Map(quantities.map((quantity) => [JSON.stringify(quantity), quantity])).values()];
}

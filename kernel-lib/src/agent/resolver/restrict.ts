import { nameWords, singular } from '../../grounding/index.js';
import {
  cubeOf,
  leadsToOne,
  type Dimension,
  type Filter,
  type Period,
} from '../../semantic/index.js';
import { countsDistinct, countsRows, type Condition, type Operand } from './clause.js';
import { ensure, type Draft } from './draft.js';
import { ensureNoClash, ensureRowByRow, ensureUnspoken, hasLaterLife } from './filter-doubts.js';
import { restrictTo } from './period-filters.js';
import { allGroups, shownColumns, type Request } from './request.js';

interface Restriction {
  readonly filters: readonly Filter[];
  readonly segments: readonly string[];
  readonly periods: readonly Period[];
}

/** Turns a request's conditions into filters on rows, where that is what they mean. */
export function restrict(
  request: Request,
  draft: Draft,
  figures: readonly Operand[],
  isGrouped: boolean,
): Restriction {
  const { conditions, period, says } = request;
  ensure(
    (!says.has('never') || request.hasRelated) &&
      !(says.has('only') && (request.entity ?? figures.find(countsDistinct))),
  );
  for (const condition of conditions) {
    const toMany = draft.reach(cubeOf(condition.target));
    if (condition.aggregated || condition.isWitness || condition.target.kind !== 'dimension')
      continue;
    ensureUnspoken(condition, request, draft);
    const isApart = isSideBySide(condition, request, figures);
    ensureRowByRow(
      isApart ? { ...condition, joinedBy: 'versus' } : condition,
      toMany,
      request,
      draft,
      figures,
    );
    ensureInner(condition, toMany, request, draft);
    if (condition.joinedBy === 'and') ensure(!says.has('both') || request.context.length === 0);
    if (condition.joinedBy === 'and')
      ensure(
        isGrouped || condition.filter.operator === 'not_in' || isLabel(condition.target, draft),
      );
    if (isApart) {
      ensure(isGrouped);
      draft.groupBy({ by: condition.target });
    }
    draft.cost += costOfHolder(condition.target, condition.named, request, draft);
    if (isMeantOfGroups(condition, request)) draft.cost += 5;
  }
  const equalities = conditions
    .filter(({ filter }) => filter.operator === 'in' && !filter.query)
    .map(({ target }) => target);
  ensure(new Set(equalities).size === equalities.length);
  // No one row is "A but not B" in any useful sense, nor "over 40 and under 30".
  const tests = conditions.filter(({ filter }) => !filter.query && !filter.or);
  ensure(
    !tests.some(
      ({ target, filter }) => filter.operator === 'not_in' && equalities.includes(target),
    ),
  );
  ensure(!tests.some((one) => tests.some((other) => excludes(one.filter, other.filter))));
  for (const { cube } of request.segments) ensure(!draft.reach(cube) || isGrouped);

  ensureNoClash(request, figures, draft);
  if (
    period &&
    !period.of &&
    figures.some((figure) => countsRows(figure) || countsDistinct(figure))
  )
    ensure(!hasLaterLife(draft, says));

  const on = period && (period.of ?? draft.time);
  const dated = period && on && restrictTo(period.range, on, draft.cube(on.cube));
  if (period) ensure(on && dated && (!draft.reach(on.cube) || isGrouped || request.hasRelated));
  const years = dated?.filters?.map(({ member }) => member) ?? [];
  ensure(
    !conditions.some(({ filter }) => filter.operator === 'in' && years.includes(filter.member)),
  );
  return {
    filters: [...conditions.map(({ filter }) => filter), ...(dated?.filters ?? [])],
    segments: [
      ...new Set([
        ...request.segments.map(({ path }) => path),
        ...customarySegments(figures, draft),
      ]),
    ],
    periods: dated?.periods ?? [],
  };
}

/** "The success rate on iOS and Android" is two rates, where their revenue may be one sum. */
function isSideBySide(
  { joinedBy, filter }: Condition,
  { compares, says, ranking }: Request,
  figures: readonly Operand[],
): boolean {
  if (!joinedBy || filter.operator !== 'in') return joinedBy === 'versus';
  const areRates =
    figures.length > 0 &&
    figures.every(
      ({ target }) =>
        target.kind === 'measure' && !target.inferred && !/^(sum|count)/.test(target.type),
    );
  const isPooled =
    ranking !== undefined || ['combined', 'together', 'overall'].some((word) => says.has(word));
  return (
    joinedBy === 'versus' ||
    compares ||
    says.has('side') ||
    (joinedBy === 'and' && areRates && !isPooled)
  );
}

const excludes = (low: Filter, high: Filter) =>
  low.member === high.member &&
  low.operator.startsWith('gt') &&
  high.operator.startsWith('lt') &&
  Number(low.values[0]) > Number(high.values[0]);

/** Alternatives, and the rows of an average, are tested on the rows themselves or their parents. */
function ensureInner(
  { filter, inner, target }: Condition,
  toMany: boolean,
  request: Request,
  draft: Draft,
): void {
  const others = inner?.conditions.map((it) => cubeOf(it.target)) ?? [];
  if (filter.or) {
    // "A and B or C" can be bracketed in two ways.
    ensure(request.conditions.length === 1 && request.segments.length === 0 && !request.period);
    ensure(!toMany && others.every((cube) => !draft.reach(cube)));
  }
  const [quantity] = filter.query?.measures ?? [];
  const own = draft.cube(cubeOf(target));
  if (!quantity || !own) return;
  ensure(others.every((cube) => leadsToOne(draft.model, own.name, cube)));
  ensure(customarySegments([{ quantity, target, aggregated: true }], { base: own }).length === 0);
}

/** How unlikely it is that a value means this dimension, when others hold it too. */
function costOfHolder(holder: Dimension, named: boolean, request: Request, draft: Draft): number {
  if (isLabel(holder, draft)) {
    const isAboutMany =
      request.operands.some(countsRows) || (request.entity !== undefined && request.plural);
    // "Cities in Luxembourg" are not the cities called Luxembourg.
    return !named && holder.cube === draft.base.name && isAboutMany ? 5 : -0.3;
  }
  // A bare "Pakistan" is the country rather than the server country, unless servers or a way there come up.
  const title = holder.title.toLowerCase();
  const plain = draft
    .cube(holder.cube)
    ?.dimensions.find((other) => title.endsWith(` ${other.title.toLowerCase()}`));
  const qualifiers = title.slice(0, -(plain?.title.length ?? 0)).split(' ');
  const comesUp = [...request.says].some(
    (word) => word === 'to' || qualifiers.includes(singular(word)),
  );
  return plain && !named && !comesUp ? 0.2 : 0;
}

/** In "by country, without Canada", Canada is one of those countries, and no billing country. */
function isMeantOfGroups(
  { target, filter, named, namesCube }: Condition,
  request: Request,
): boolean {
  if (named || namesCube || request.context.some(({ name }) => name === cubeOf(target)))
    return false;
  const grouped = shownColumns({ shown: allGroups(request) });
  const own = nameWords(target.name);
  const isRival = ({ name }: Dimension) => {
    const words = nameWords(name);
    // "By server country for Pakistan" splits the users of one country.
    const isNoNarrower = words.length < own.length + Number(filter.values.length > 1);
    return words.at(-1) === own.at(-1) && (filter.operator === 'not_in' || isNoNarrower);
  };
  return !grouped.some((each) => each === target) && grouped.some(isRival);
}

function isLabel(dimension: Dimension, draft: Draft): boolean {
  return draft.cube(dimension.cube)?.labelDimension === dimension.path;
}

/** If the project's own measures of a column all keep to some segment, so must another aggregate of it. */
function customarySegments(figures: readonly Operand[], { base }: Pick<Draft, 'base'>): string[] {
  return figures.flatMap(({ target }) => {
    if (target.kind !== 'dimension' || target.type !== 'number') return [];
    const own = base.measures.filter(
      ({ sql, inferred }) => !inferred && [target.sql, `{${target.name}}`].includes(sql ?? ''),
    );
    if (own.length === 0 || own.some(({ filters }) => filters.length === 0)) return [];
    const filters = [...new Set(own.flatMap((measure) => measure.filters))];
    const segment = base.segments.find(
      ({ name }) => filters.length === 1 && filters[0] === `{${name}}`,
    );
    ensure(segment && figures.every((other) => other.target === target));
    return [segment.path];
  });
}

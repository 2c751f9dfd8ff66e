import { columnsReadBy } from '../../grounding/index.js';
import {
  cubeOf,
  dependenciesOf,
  findMember,
  type Filter,
  type MetricQuery,
} from '../../semantic/index.js';
import { aggregate } from './aggregate.js';
import { countOf, plainColumn, type Operand } from './clause.js';
import { columnsOf, ensure, type Draft } from './draft.js';
import { impliedColumn } from './implied-columns.js';
import { list } from './list.js';
import type { Request } from './request.js';
import { restrict } from './restrict.js';

/** What a ranking goes by, where the question leaves it to an adjective or to its one figure. */
export function rankedBy(
  { ranking, entity, operands }: Request,
  draft?: Draft,
): Operand | undefined {
  if (!ranking) return undefined;
  if (!ranking.about) return ranking.by ?? (operands.length === 1 ? operands[0] : undefined);
  if (ranking.about.length === 0) return draft && countOf(draft.base);
  const column =
    entity &&
    impliedColumn(draft ? columnsOf(entity, draft.model) : entity.dimensions, ranking.about);
  return column && plainColumn(column);
}

/** Throws `Doubtful` unless the request has exactly one sensible meaning. */
export function toQuery(request: Request, draft: Draft): MetricQuery {
  const by = rankedBy(request, draft);
  ensure(!request.ranking || by);
  const figures = [...request.operands, by, request.sort?.by].flatMap((operand) =>
    operand?.aggregated ? [operand] : [],
  );
  // "The most common reason for refunds" is not the most common of all.
  if (request.ranking?.about?.length === 0)
    ensure(
      request.operands.every(
        ({ target }) => target.kind !== 'measure' || target.filters.length === 0,
      ),
    );
  const isGrouped = figures.length > 0 || request.conditions.some(({ aggregated }) => aggregated);
  const restriction = restrict(request, draft, figures, isGrouped);
  const shape = isGrouped ? aggregate(request, draft, figures, by) : list(request, draft, by);
  // "Members in teams" narrows the members in a way that no clause has said.
  ensure(request.context.every(({ name }) => isUsed(name, request, draft, figures)));

  const { dimensions } = draft;
  // One figure alone is compared with nothing, unless between two periods.
  const hasTwo =
    shape.measures.length > 1 || request.against !== undefined || request.says.has('between');
  ensure(!request.compares || dimensions.length > 0 || hasTwo);
  const keys = [...new Set(draft.keys)].filter(
    (key) => !dimensions.some(({ member }) => member === key),
  );
  const present = [...draft.required].map((member): Filter => ({
    member,
    operator: 'not_null',
    values: [],
  }));
  const filters = [
    ...restriction.filters,
    ...present,
    ...(request.conditions.some((it) => it.aggregated) ? [] : possibleGroups(shape, draft)),
  ];
  const { segments, periods } = restriction;
  return {
    ...shape,
    dimensions,
    ...(keys.length > 0 && { keys }),
    ...(filters.length > 0 && { filters }),
    ...(segments.length > 0 && { segments }),
    ...(periods.length > 0 && { periods }),
  };
}

/** "Failures by error code" has no row for a code that the definition of a failure rules out. */
function possibleGroups(
  { measures, calculations, limit }: Omit<MetricQuery, 'dimensions'>,
  { model, dimensions }: Draft,
): Filter[] {
  const [only, more] = measures;
  const count =
    only && !more && !calculations && !limit ? findMember(model, only.member) : undefined;
  if (count?.kind !== 'measure' || count.type !== 'count') return [];
  const tests = [
    { cube: count.cube, sql: count.filters.join(' ') },
    ...dependenciesOf(count, model),
  ];
  const tested = tests.flatMap((test) => columnsReadBy(test, model));
  return dimensions.some(({ member }) => tested.some(({ path }) => path === member))
    ? [{ member: count.path, operator: 'gt', values: [0] }]
    : [];
}

/** True for a cube that the query reads, or passes through on the way to one that it does. */
function isUsed(
  cube: string,
  request: Request,
  draft: Draft,
  figures: readonly Operand[],
): boolean {
  const read = [
    ...[...request.conditions, ...figures].map(({ target }) => cubeOf(target)),
    ...request.segments.map(cubeOf),
    ...draft.dimensions.map(({ member }) => member.split('.')[0]),
  ];
  return (
    cube === draft.base.name ||
    (draft.cubes.has(cube) && read.some((other) => other !== draft.base.name))
  );
}

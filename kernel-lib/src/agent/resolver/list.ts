import { namesAnAmount, nameWords } from '../../grounding/index.js';
import { cubeOf, type Dimension, type MetricQuery } from '../../semantic/index.js';
import type { Group, Operand } from './clause.js';
import { ensure, isSameThing, isTelling, keysOf, labelOf, namingOf, type Draft } from './draft.js';
import { describesRowsOf } from './head.js';
import { limitOf, order } from './order.js';
import type { Request } from './request.js';

/** The columns, order and limit of a question that adds nothing up. */
export function list(
  request: Request,
  draft: Draft,
  by: Operand | undefined,
): Omit<MetricQuery, 'dimensions'> {
  const { entity, ranking, groups, distinct, sort } = request;
  const { base } = draft;
  const limit = limitOf(request);
  const isOfColumn =
    !entity ||
    (request.says.has('of') &&
      !ranking?.isSaidOfThem &&
      ranking?.by?.target.kind === 'dimension' &&
      ranking.by.target.type === 'number');
  if (by && ranking?.skip && isOfColumn && request.shown.length + groups.length === 0) {
    // "The second highest price" asks for the figure alone.
    ensure(
      !sort && !request.against && request.changes.length === 0 && cubeOf(by.target) === base.name,
    );
    draft.dimensions.push({ member: by.quantity.member });
    draft.required.add(by.quantity.member);
    return { measures: [], ...order(request, draft, by, []), limit };
  }
  const columns = request.shown.flatMap((group) =>
    'by' in group ? (group.by.kind === 'cube' ? namingOf(group.by, draft.model) : [group.by]) : [],
  );
  const label = labelOf(base, draft.model);
  const isOwn = (cube: string) => isSameThing(draft.model, base.name, cube) && !draft.reach(cube);
  ensure(request.changes.length === 0 && !request.against);
  const isJoined = !entity && columns.some(({ cube }) => !isOwn(cube));
  const namesBase = entity !== undefined || groups.length > 0 || isJoined;
  const isLent = (group: Group) =>
    namesBase &&
    'by' in group &&
    (group.by.kind === 'cube' || describesRowsOf(base, group, draft.model)) &&
    !draft.reach(cubeOf(group.by));
  if (isJoined)
    ensure(
      request.shown.every(
        (it) =>
          'by' in it &&
          (it.isQualified === true || isTelling(it.by) || it.by.name.toLowerCase() === 'title'),
      ),
    );
  // "Book titles and publisher names" are pairs, which a book without a publisher is not.
  for (const { cube } of isJoined ? columns : []) {
    const [key] = keysOf(draft.cube(cube) ?? base);
    if (key && cube !== base.name) draft.required.add(key.path);
  }
  ensure(
    request.shown.every((group) => 'by' in group && (isOwn(cubeOf(group.by)) || isLent(group))),
  );
  ensure(columns[0] ?? (entity && !request.says.has('much')));
  ensure(columns.length > 0 || ranking || request.opening === 'list' || !namesAnAmount(base));
  const within = ranking && entity ? placesOf(request, draft) : [];
  // "Each" before the listed thing itself adds nothing.
  ensure(
    within.length > 0 ||
      groups.every(
        ({ group, word }) => 'by' in group && group.by === base && word !== 'by' && !ranking,
      ),
  );

  const namesRows = namesBase || columns.some((column) => column === label);
  const areLabels =
    request.plural &&
    columns.every(({ name }) => /^(id|no|code)$/.test(nameWords(name).at(-1) ?? ''));
  if (!namesRows && !areLabels && columns.every(({ type }) => type !== 'string')) {
    // "The floor area of the West" is a sum, though it reads like "the floor area of Midtown".
    ensure(
      ownColumns(request.conditions, draft).some((column) => column === label || column.primaryKey),
    );
  }
  if (ranking)
    ensure(
      namesRows &&
        !distinct &&
        by &&
        (isOwn(cubeOf(by.target)) ||
          (by.target.kind === 'dimension' && isLent({ by: by.target }))) &&
        (limit ?? within[0]),
    );

  if (by && (limit?.withTies ?? within[0])) draft.required.add(by.quantity.member);
  const wantsAll = ['information', 'info', 'details'].some((word) => request.says.has(word));
  const ranked = by?.target.kind === 'dimension' ? [by.target] : [];
  const shown =
    columns.length > 0
      ? [...columns, ...ranked]
      : describing([by, sort?.by, ...request.conditions], wantsAll ? undefined : label, draft);
  for (const { path } of new Set(shown))
    if (!within.includes(path)) draft.dimensions.push({ member: path });

  const isAllSorted = sort !== undefined && request.says.has('all');
  const eachRow =
    !distinct && (namesRows || isAllSorted || columns.some(({ type }) => type !== 'string'));
  if (!eachRow && sort?.by) ensure(columns.some((column) => column === sort.by?.target));
  return {
    measures: [],
    ...(eachRow && { rowsOf: base.name }),
    ...order(request, draft, by, []),
    ...(ranking && {
      limit: {
        count: 1,
        ...limit,
        ...(within.length > 0 && { per: within, withTies: true }),
      },
    }),
  };
}

/** "The cheapest product in each category": the groups, within which the rows are ranked. */
function placesOf({ groups }: Request, draft: Draft): string[] {
  for (const { group, word } of groups) {
    ensure(word !== 'by' && 'by' in group && group.by !== draft.base);
    ensure(group.by.kind === 'cube' || group.by.type !== 'time');
    draft.groupBy(group);
  }
  ensure(!draft.groupsByChildren);
  for (const key of draft.keys) draft.required.add(key);
  return [...new Set([...draft.dimensions.map(({ member }) => member), ...draft.keys])];
}

type Use = Pick<Operand, 'target'> | undefined;

function ownColumns(uses: readonly Use[], { base }: Draft): Dimension[] {
  return uses.flatMap((use) =>
    use?.target.kind === 'dimension' && use.target.cube === base.name ? [use.target] : [],
  );
}

/** With no column asked for: a row's name and what it was chosen by, or else all of it. */
function describing(uses: readonly Use[], label: Dimension | undefined, draft: Draft): Dimension[] {
  const involved = ownColumns(uses, draft);
  return label && involved.length > 0 && !involved.includes(label)
    ? [label, ...involved]
    : draft.base.dimensions.filter((dimension) => dimension.public);
}

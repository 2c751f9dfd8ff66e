import { asEdit } from './counted-rows.js';
import type { Request } from './request.js';

const ADDING = ['also', 'split', 'broken', 'too', 'further'];

/** Applies a fragment such as "and by month?" to the request before it. */
export function editRequest(earlier: Request, said: Request): Request | undefined {
  const edit = asEdit(said, earlier);
  if (!edit || edit.related) return undefined;
  const parts = earlier.operands.flatMap(({ quantity }) => quantity.where ?? []);
  // A new condition may be of the rows that were picked, or of those that picked them.
  const isNested =
    earlier.conditions.some(({ inner }) => inner) ||
    parts.some(({ filters }) => filters?.some(({ query }) => query));
  if (parts.length > 0 && (edit.conditions[0] ?? edit.segments[0] ?? edit.operands[0]))
    return undefined;
  if (isNested && (edit.period ?? edit.conditions[0] ?? edit.segments[0] ?? edit.operands[0]))
    return undefined;
  // Whether a new period or condition is of the things or of their related rows, the words do not say.
  if (
    earlier.related &&
    (edit.period ?? edit.conditions[0] ?? edit.segments[0] ?? edit.operands[0])
  )
    return undefined;
  if (edit.shown.length > 0 || edit.entity) {
    return edit.ranking
      ? editRequest(
          { ...earlier, ...headOf(edit), groups: [] },
          { ...edit, shown: [], entity: undefined },
        )
      : undefined;
  }
  const adds = ADDING.some((word) => edit.says.has(word));
  const replace = <Item>(old: readonly Item[], fresh: readonly Item[]) =>
    adds ? [...old, ...fresh] : fresh.length > 0 ? fresh : old;
  const edited = {
    ...earlier,
    context: edit.context,
    // "Only the West" narrows the earlier question, and asks nothing of all its rows.
    says: new Set([...earlier.says, ...edit.says].filter((word) => word !== 'only')),
    groups: replace(earlier.groups, edit.groups),
    conditions: [
      ...earlier.conditions.filter(
        ({ target }) => !edit.conditions.some((fresh) => fresh.target === target),
      ),
      ...edit.conditions,
    ],
    period: edit.period
      ? { ...edit.period, of: edit.period.of ?? earlier.period?.of }
      : earlier.period,
    against: edit.against ?? (edit.period ? undefined : earlier.against),
    unit: edit.unit ?? (edit.operands.length > 0 ? undefined : earlier.unit),
    sort: edit.sort ?? earlier.sort,
    changes: edit.changes.length > 0 ? edit.changes : earlier.changes,
    segments: [...earlier.segments, ...edit.segments],
  };
  // Whether a second segment narrows the first or takes its place, the words do not say.
  if (earlier.segments.length > 0 && edit.segments.length > 0) return undefined;
  if (earlier.ranking && edit.groups.length > 0 && earlier.groups.length === 0) return undefined;

  const ranking = edit.ranking
    ? {
        ...edit.ranking,
        count: edit.ranking.count ?? earlier.ranking?.count,
        by: edit.ranking.by ?? earlier.ranking?.by,
      }
    : earlier.ranking;
  const [operand, second] = edit.operands;
  if (ranking?.by && operand && !adds) {
    return second ? undefined : { ...edited, operands: [], ranking: { ...ranking, by: operand } };
  }
  // "Only the top 3" ranks the groups that were shown.
  const ranksGroups =
    edit.ranking && !earlier.ranking && earlier.shown.length === 0 && !earlier.entity;
  return {
    ...edited,
    ranking,
    operands: replace(earlier.operands, edit.operands),
    ...(ranksGroups && { shown: edited.groups.map(({ group }) => group), groups: [] }),
  };
}

function headOf({ shown, entity, plural }: Request) {
  return { shown, entity, plural };
}

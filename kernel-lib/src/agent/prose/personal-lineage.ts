import type { IsPersonal } from '../../egress/index.js';
import { selectsOf } from '../../guard/index.js';
import type { Column, Expression, QueryOutline, Source } from '../../protocol/index.js';

/**
 * For each column of a result, whether a personal column can show through it, by any alias,
 * expression, subquery or set operation. Where that cannot be traced, it can.
 */
export function personalLineage(
  outline: QueryOutline,
  columns: readonly Column[],
  isPersonal: IsPersonal,
): boolean[] {
  const holdsAny = ({ table, query }: Source): boolean =>
    table
      ? table.columns.some((column) => isPersonal(column, table))
      : query !== undefined && readsAny(query);
  const readsAny = (query: QueryOutline): boolean =>
    [...selectsOf(query)].some(({ sources }) =>
      sources.some(({ table }) => table?.columns.some((column) => isPersonal(column, table))),
    );

  const shows = (expression: Expression, within: QueryOutline): boolean => {
    switch (expression.kind) {
      case 'literal':
        return false;
      case 'star':
        return readsAny(within);
      case 'subquery':
        return columnShows(expression.query, 0);
      case 'call':
        return expression.name !== 'count' && expression.args.some((arg) => shows(arg, within));
      case 'column': {
        const { origin, source, name } = expression;
        if (origin) return isPersonal(origin.column, origin.table);
        const at = source?.query ? positionOf(name, source.query) : -1;
        if (source?.query && at >= 0) return columnShows(source.query, at);
        return source?.table ? holdsAny(source) : readsAny(outline);
      }
    }
  };

  const visiting = new Set<QueryOutline>();
  const columnShows = (query: QueryOutline, at: number): boolean => {
    if (visiting.has(query)) return readsAny(outline);
    visiting.add(query);
    const item = query.kind === 'select' && !hasStar(query) ? query.items[at] : undefined;
    const answer =
      query.kind === 'select'
        ? item
          ? shows(item.value, query)
          : readsAny(query)
        : query.parts.some((part) => columnShows(part, at));
    visiting.delete(query);
    return answer;
  };

  return columns.map((_, at) => columnShows(outline, at));
}

const hasStar = (query: QueryOutline): boolean =>
  query.kind === 'select' && query.items.some(({ value }) => value.kind === 'star');

function positionOf(name: string, query: QueryOutline): number {
  if (query.kind !== 'select') return query.parts[0] ? positionOf(name, query.parts[0]) : -1;
  return query.items.findIndex(({ value, alias }) => {
    const named = alias ?? (value.kind === 'column' ? value.name : '');
    return named.toLowerCase() === name.toLowerCase();
  });
}

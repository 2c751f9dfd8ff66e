import type { Filter, MetricQuery, Quantity } from './metric-query.js';

/** The query, with all that its quantities, filters and inner queries read listed as its own. */
export function flattened(query: MetricQuery): MetricQuery {
  const { measures, filters = [], segments = [], periods = [], order = [] } = query;
  const inner = [...measures, ...filters, ...order.map(({ by }) => by)].flatMap(partsOf);
  if (inner.length === 0) return query;
  const parts = inner.map(flattened);
  return {
    ...query,
    measures: [...measures, ...parts.flatMap((part) => part.measures)],
    filters: [...filters, ...parts.flatMap((part) => part.filters ?? [])],
    segments: [...segments, ...parts.flatMap((part) => part.segments ?? [])],
    periods: [...periods, ...parts.flatMap((part) => part.periods ?? [])],
    order: [...order, ...parts.flatMap((part) => part.order ?? [])],
  };
}

function partsOf({ where, per, or, query }: Partial<Filter>): MetricQuery[] {
  const empty = { measures: [], dimensions: [] };
  return [
    where && { ...empty, ...where },
    per && { ...empty, measures: [per] },
    or && { ...empty, filters: or },
    query,
  ].filter((part) => part !== undefined);
}

/** The queries whose rows the filters test against, however deep they lie. */
export const innerQueries = (filters: readonly Filter[] = []): MetricQuery[] =>
  filters.flatMap(({ query, or }) => [
    ...(query ? [query, ...innerQueries(query.filters)] : []),
    ...innerQueries(or),
  ]);

/** True when each measure is just a member or its aggregate, and each filter one test of values. */
export function isSimple(query: MetricQuery): boolean {
  return (
    flattened(query) === query && !query.limit?.skip && !query.measures.some(({ unit }) => unit)
  );
}

/** The query with each value of each filter changed, however deep it lies. */
export function withValues(
  query: MetricQuery,
  change: (value: Filter['values'][number]) => Filter['values'][number],
): MetricQuery {
  const quantity = <Kind extends Quantity>(old: Kind): Kind => ({
    ...old,
    ...(old.where?.filters && { where: { ...old.where, filters: old.where.filters.map(filter) } }),
    ...(old.per && { per: quantity(old.per) }),
  });
  const filter = (old: Filter): Filter => ({
    ...quantity(old),
    values: old.values.map(change),
    ...(old.or && { or: old.or.map(filter) }),
    ...(old.query && { query: withValues(old.query, change) }),
  });
  return {
    ...query,
    measures: query.measures.map(quantity),
    ...(query.filters && { filters: query.filters.map(filter) }),
    ...(query.order && { order: query.order.map((it) => ({ ...it, by: quantity(it.by) })) }),
  };
}

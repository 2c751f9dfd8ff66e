import { day, lastDayBefore, nameWords, type DateRange } from '../../grounding/index.js';
import type { Cube, Dimension, Filter, MetricQuery } from '../../semantic/index.js';

type Restriction = Pick<MetricQuery, 'filters' | 'periods'>;

export function numberColumn(cube: Cube, name: 'year' | 'month' | 'day'): Dimension | undefined {
  return cube.dimensions.find((each) => each.type === 'number' && each.name.toLowerCase() === name);
}

export function holdsYears({ name, type }: Dimension): boolean {
  return type === 'number' && nameWords(name).includes('year');
}

function within(member: string, low: number | undefined, high: number | undefined): Filter {
  if (low === undefined) return { member, operator: 'lte', values: [high ?? 0] };
  if (high === undefined) return { member, operator: 'gte', values: [low] };
  return low === high
    ? { member, operator: 'in', values: [low] }
    : { member, operator: 'between', values: [low, high] };
}

/** A period as a condition on a date, or on a cube's columns of year, month and day numbers. */
export function restrictTo(
  range: DateRange,
  on: Dimension,
  cube: Cube | undefined,
): Restriction | undefined {
  const { from, before } = range;
  if (on.type === 'time') return { periods: [{ member: on.path, from, before }] };
  if (!holdsYears(on)) return undefined;
  const [first, last] = [from && day(from), before && day(lastDayBefore(before))].map(
    (date) => date || undefined,
  );
  const isEdge = (ending: string) => [from, before].every((date) => date?.endsWith(ending) ?? true);
  const years = within(on.path, first?.year, last?.year);
  if (isEdge('-01-01')) return { filters: [years] };
  // "Since 2010" runs up to today, which a column of years can only take as this year.
  if (range.phrase.startsWith('since') && from?.endsWith('-01-01')) return { filters: [years] };

  const [month, dayOfMonth] = (['month', 'day'] as const).map(
    (name) => cube && numberColumn(cube, name),
  );
  if (!first || first.year !== last?.year || !month || on !== (cube && numberColumn(cube, 'year')))
    return undefined;
  const months = within(month.path, first.month, last.month);
  if (isEdge('-01')) return { filters: [years, months] };
  if (first.month !== last.month || !dayOfMonth) return undefined;
  return { filters: [years, months, within(dayOfMonth.path, first.day, last.day)] };
}

import { DateTime } from 'luxon';
import type { Cell } from '../../protocol/index.js';
import type { Filter, Grouping, MetricQuery } from '../../semantic/index.js';

/** One group of a dimension or, with `except`, every group but some. */
export type Choice = { readonly grouping: Grouping } & (
  { readonly cell: Cell } | { readonly except: readonly Cell[] }
);

/** The query, over only the rows of the chosen groups. */
export function narrow(query: MetricQuery, choices: readonly Choice[]): MetricQuery {
  const filters = [...(query.filters ?? [])];
  let periods = query.periods ?? [];
  for (const choice of choices) {
    const { member, grain } = choice.grouping;
    const test = (operator: Filter['operator'], ...cells: Cell[]) =>
      filters.push({ member, operator, values: cells.map(valueOf) });
    if ('except' in choice) {
      const named = choice.except.filter((cell) => cell !== null);
      test('not_in', ...named);
      if (named.length < choice.except.length) test('not_null');
    } else if (choice.cell === null) test('is_null');
    else if (!grain) test('in', choice.cell);
    else {
      // A bucket is named by its start, which has the fiscal year and the week's first day in it.
      const from = String(valueOf(choice.cell));
      const end = DateTime.fromISO(from, { zone: 'utc', setZone: true }).plus({ [grain]: 1 });
      if (grain === 'hour') {
        test('gte', from);
        test(
          'lt',
          end.toISO({ includeOffset: /:\d\d[Z+-]/.test(from), suppressMilliseconds: true }) ?? from,
        );
        continue;
      }
      // The question's own period may cut the bucket short.
      const own = periods.filter((period) => period.member === member);
      const starts = [from, ...own.flatMap((period) => period.from ?? [])].sort();
      const ends = [
        end.toISODate() ?? from,
        ...own.flatMap((period) => period.before ?? []),
      ].sort();
      const others = periods.filter((period) => !own.includes(period));
      periods = [{ member, from: starts.at(-1), before: ends[0] }, ...others];
    }
  }
  const distinct = new Map(filters.map((filter) => [JSON.stringify(filter), filter]));
  return { ...query, filters: [...distinct.values()], periods };
}

function valueOf(cell: Cell): Filter['values'][number] {
  return typeof cell === 'object' ? JSON.stringify(cell) : cell;
}

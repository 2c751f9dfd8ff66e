import { startOf } from '../../../grounding/index.js';
import type { Column } from '../../../protocol/index.js';
import { findMember, type Quantity } from '../../../semantic/index.js';
import type { Desk } from '../analysis.js';
import { isSeries, type Extent } from '../extent.js';
import { later, periodsBetween } from '../periods.js';
import type { Timeline } from './timeline.js';

/** What a period stands for that has no rows, and one that has rows and no value. Null is unknown. */
export function gapValues(quantity: Quantity | undefined, column: Column, { context }: Desk) {
  const member = quantity && findMember(context.knowledge.model, quantity.member);
  const defined = member?.kind === 'measure' ? member : undefined;
  const aggregate = quantity?.aggregate ?? defined?.type ?? '';
  const isAmount = column.role === 'total' || /^(sum|count)/.test(aggregate);
  // A sum of some rows only is null where there are none of those.
  const isPartial = defined && (defined.filters.length > 0 || defined.type === 'number');
  return { absent: isAmount ? 0 : null, blank: isAmount && isPartial ? 0 : null };
}

/** In a table with a row for each week or month, one that is missing is unknown, and not zero. */
export function holesIn(
  extent: Extent,
  { starts, grain }: Timeline,
  { context }: Desk,
): Set<number> {
  const { spacing, days } = extent;
  const holes = new Set<number>();
  const [start] = starts;
  const { timeZone } = context.clock.calendar;
  // The hour that daylight saving skips has no rows either.
  for (const [at, hour] of grain === 'hour' ? starts.entries() : [])
    if (hour.setZone(timeZone, { keepLocalTime: true }).hour !== hour.hour) holes.add(at);
  if (!isSeries(extent) || !start) return holes;
  const dated = days.map((date) =>
    spacing === 'week' ? date : startOf(date, spacing, context.clock.calendar),
  );
  dated.forEach((date, at) => {
    const next = dated[at + 1] ?? date;
    for (let lost = later(date, spacing); lost < next; lost = later(lost, spacing))
      holes.add(periodsBetween(start, lost, grain));
  });
  return holes;
}

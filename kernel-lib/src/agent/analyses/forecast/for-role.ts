import { counted, type MetricQuery } from '../../../semantic/index.js';
import type { Desk } from '../analysis.js';
import { decline } from '../declined.js';
import { QueryDesk } from '../desk.js';

/**
 * Which days have rows is finer detail than an aggregate-only role may see. It only sets where the
 * history starts and ends, so it is read on a desk whose queries and rows are never shown.
 */
export function deskForExtent(desk: Desk, { measures }: MetricQuery, time: string): Desk {
  const { database, knowledge } = desk.context;
  if (!knowledge.role?.isAggregateOnly) return desk;
  // Refuses a date that the role may not group by at all.
  desk.compile({ measures, dimensions: [{ member: time, grain: 'year' }] });
  const unlimited = { ...knowledge, limits: undefined };
  const context = { ...desk.context, database: database.probes ?? database, knowledge: unlimited };
  return new QueryDesk({ context, notice: () => undefined, step: () => undefined });
}

/**
 * The groups that have no suppressed period since their first. Such a period is no zero, and one
 * that was estimated from the larger periods around it would make the forecast too high.
 */
export function unsuppressed<Group extends { readonly byPlace: readonly unknown[] }>(
  groups: readonly Group[],
  periods: number,
  desk: Desk,
): readonly Group[] {
  if (!desk.context.knowledge.limits?.smallestGroup) return groups;
  const whole = groups.filter(({ byPlace }) => {
    const first = byPlace.findIndex((value) => value !== undefined);
    return byPlace.filter((value) => value !== undefined).length === periods - first;
  });
  if (whole.length === 0) {
    const cause =
      'A forecast from a history with suppressed periods is not permitted for this role.';
    decline('not-permitted', cause, 'Forecast by longer periods, or by broader groups.');
  }
  const left = groups.length - whole.length;
  if (left > 0)
    desk.notice(`Left out, since a part of the history is suppressed: ${counted(left, 'group')}.`);
  return whole;
}

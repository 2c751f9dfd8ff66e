import type { Period } from '../metric-query.js';
import { dimensionExpression, requireMember } from './members.js';
import type { Key, Plan } from './plan.js';
import { refuse } from './refuse.js';
import type { Statement } from './select.js';

/** The one key that has a time grain, if there is any. */
export function timeKey(plan: Plan, what: string): Key | undefined {
  const [key, ...more] = plan.keys.filter(({ isTime }) => isTime);
  if (more.length === 0 && (!key || key.grain)) return key;
  return refuse(
    `${what} needs one time grouping, with a grain.`,
    'Group by one day, week or month.',
  );
}

/**
 * The period to move or widen in order to read earlier rows. Any other limit on time would stay
 * where it is and hide those rows, so it is refused.
 */
export function movablePeriod(
  plan: Plan,
  member: string,
  what: string,
  statement: Statement,
): Period | undefined {
  const time = requireMember(statement.model, member, 'dimension');
  const { reads } = dimensionExpression(time, statement);
  const fixed =
    plan.periods.find((period) => period.member !== member) ??
    plan.conditions.find(({ expression }) => expression.reads.some((read) => reads.includes(read)));
  if (fixed) {
    refuse(
      `${what} reads earlier rows, which the filter on ${fixed.member} may hide.`,
      `Limit the dates with one period on ${member}.`,
    );
  }
  return plan.periods[0];
}

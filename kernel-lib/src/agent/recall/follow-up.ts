import type { DateRange } from '../../grounding/index.js';
import type { Inquiry } from '../inquiry.js';
import { readsClock } from './clock-sql.js';
import { isSameRange, rangesIn } from './ranges.js';
import type { Revival } from './revive.js';
import type { Pin } from './saved-query.js';

/** The day from which a question's dates count. A follow-up keeps that of the answer before it. */
export function dayOf({ context, earlier, grounding }: Inquiry, pin: Pin | undefined): string {
  const pinned = context.asPinned ? pin?.day : undefined;
  const own = pinned ?? context.clock.today;
  if (!earlier) return own;
  // "And yesterday?" means what it says, in a kernel that has run overnight.
  const namesItsDates = rangesIn(grounding).some(({ back, yearless }) => !back && !yearless);
  return namesItsDates && (pinned !== undefined || !earlier.isBackdated) ? own : earlier.day;
}

export function hasDates(inquiry: Inquiry): boolean {
  return shownRanges(inquiry).length > 0 || readsClock(inquiry.earlier?.sql ?? '');
}

/** The periods that a follow-up can mean: its own, read against its parent's, and then those. */
export function shownRanges({ earlier, grounding }: Inquiry): DateRange[] {
  return earlier ? [...rangesIn(grounding), ...earlier.ranges, earlier.period ?? []].flat() : [];
}

/** Refuses a saved follow-up that was made for another period than its parent has now. */
export function continuing(revival: Revival, inquiry: Inquiry): Revival {
  if (revival.cause !== undefined || !inquiry.earlier?.period) return revival;
  const isInherited = rangesIn(inquiry.grounding).every(({ back }) => back);
  const fixed = isInherited ? (revival.query.plan?.periods ?? []) : [];
  const periods = revival.ranges.length > 0 ? revival.ranges : fixed;
  const shown = shownRanges(inquiry);
  const isShown = periods.some((period) => shown.some((range) => isSameRange(range, period)));
  return periods.length === 0 || isShown
    ? revival
    : { cause: 'The answer that it follows up is for another period now.' };
}

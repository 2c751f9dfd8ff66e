import type { Sides } from '../../../analysis/index.js';
import { daysIn, type Window } from '../../../grounding/index.js';
import type { Grain } from '../../../semantic/index.js';
import { shifted } from '../periods.js';
import { holds, type History } from './history.js';

/** In days, or in rows' own periods where they come weekly or more rarely. */
export function lengthOf(window: Window, { cadence = 'day', days }: History): number {
  return cadence === 'day'
    ? daysIn(window)
    : Math.max(1, days.filter(({ date }) => holds(window, date)).length);
}

/** The share of days whose weekday has no match in the other period. */
export function strayDaysOf({ before, after }: Sides<Window>, { cadence }: History): number {
  if (cadence !== 'day') return 1;
  const [one, other] = [daysIn(before), daysIn(after)];
  const isAligned = one === other && daysIn({ from: before.from, before: after.from }) % 7 === 0;
  return isAligned ? 0 : ((one % 7) + (other % 7)) / (one + other);
}

const CALM_DATES = 42;

/** The dates before both periods that it takes to have enough for a measure of noise. */
export function contextOf({ before, after }: Sides<Window>, { days }: History): Window | undefined {
  const start = before.from < after.from ? before.from : after.from;
  const wanted = CALM_DATES - days.filter(({ date }) => holds(before, date)).length;
  const [first] = wanted > 0 ? days.filter(({ date }) => date < start).slice(-wanted) : [];
  return first && { from: first.date, before: start };
}

export interface Choice extends Sides<Window> {
  /** Why these, where the question left it open. */
  readonly reason?: string;
}

export const back = (window: Window, unit: Grain, count = 1): Window => ({
  from: shifted(window.from, { [unit]: -count }),
  before: shifted(window.before, { [unit]: -count }),
});

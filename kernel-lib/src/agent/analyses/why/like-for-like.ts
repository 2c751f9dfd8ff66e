import { daysIn, lastDayBefore, type Window } from '../../../grounding/index.js';
import type { Sides } from '../../../analysis/index.js';
import { datesText } from '../../../semantic/index.js';
import { askBack, decline } from '../declined.js';
import { firstDays } from '../periods.js';
import { holds, type History } from './history.js';

/** Where the data covers only a part of one period, cuts the same days from the other. */
export function coveredAlike(
  asked: Sides<Window>,
  history: History,
  notice: (text: string) => void,
): Sides<Window> {
  const both = [asked.before, asked.after];
  if (asked.before.from < asked.after.before && asked.after.from < asked.before.before) {
    askBack(
      `The periods ${both.map(datesText).join(' and ')} overlap. Name two that do not.`,
    );
  }
  const outside = both.findLast(
    ({ from, before }) => from >= history.before || before <= history.from,
  );
  const skip = Math.max(0, ...both.map(({ from }) => daysIn({ from, before: history.from })));
  const keep = Math.min(
    ...both.map(({ from, before }) =>
      before > history.before ? daysIn({ from, before: history.before }) : Infinity,
    ),
  );
  if (outside ?? skip >= Math.min(keep, ...both.map(daysIn))) {
    decline('not-in-data', 
      `${both.map(datesText).join(' and ')} cannot be compared: the data has whole days from ${history.from} to ${lastDayBefore(history.before)}.`,
      'Name two periods within it.',
    );
  }
  if (skip === 0 && keep === Infinity) return asked;
  
  const edge =
    keep === Infinity
      ? `begins on ${history.from}`
      : `has whole days up to ${lastDayBefore(history.before)}`;
  notice(`The data ${edge}, so the same days of each period are compared.`);
  return { before: firstDays(asked.before, keep, skip), after: firstDays(asked.after, keep, skip) };
}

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

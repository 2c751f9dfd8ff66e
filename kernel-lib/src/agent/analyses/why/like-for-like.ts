import { daysIn, lastDayBefore, type Window } from '../../../grounding/index.js';
import type { Sides } from '../../../analysis/index.js';
import { datesText } from '../../../semantic/index.js';
import { todayHint } from '../../period-coverage.js';
import type { Desk } from '../analysis.js';
import { askBack, decline } from '../declined.js';
import { firstDays } from '../periods.js';
import type { History } from './history.js';

/** Where the data covers only a part of one period, cuts the same days from the other. */
export function coveredAlike(asked: Sides<Window>, history: History, desk: Desk): Sides<Window> {
  const both = [asked.before, asked.after];
  if (asked.before.from < asked.after.before && asked.after.from < asked.before.before) {
    askBack(`The periods ${both.map(datesText).join(' and ')} overlap. Name two that do not.`);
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
    decline(
      'not-in-data',
      `${both.map(datesText).join(' and ')} cannot be compared: the data has whole days from ${history.from} to ${lastDayBefore(history.before)}.`,
      `Name two periods within it.${todayHint(lastDayBefore(history.before), desk.context.clock.today)}`,
    );
  }
  if (skip === 0 && keep === Infinity) return asked;

  const edge =
    keep === Infinity
      ? `begins on ${history.from}`
      : `has whole days up to ${lastDayBefore(history.before)}`;
  desk.notice(`The data ${edge}, so the same days of each period are compared.`);
  return { before: firstDays(asked.before, keep, skip), after: firstDays(asked.after, keep, skip) };
}

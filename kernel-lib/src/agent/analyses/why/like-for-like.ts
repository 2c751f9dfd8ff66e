import { lastDayBefore, type Window } from '../../../grounding/index.js';
import type { Sides } from '../../../analysis/index.js';
import { datesText } from '../../../semantic/index.js';
import { todayHint } from '../../period-coverage.js';
import type { Desk } from '../analysis.js';
import { askBack, decline } from '../declined.js';
import { sameDayIn } from '../periods.js';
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
  const late = both.find(({ from }) => from < history.from);
  const short = both.find(({ before }) => before > history.before);
  const cut = (window: Window): Window => ({
    from: late ? sameDayIn(window, late.from, history.from) : window.from,
    before: short ? sameDayIn(window, short.from, history.before) : window.before,
  });
  const alike = { before: cut(asked.before), after: cut(asked.after) };
  if (outside ?? Object.values(alike).some(({ from, before }) => from >= before)) {
    decline(
      'not-in-data',
      `${both.map(datesText).join(' and ')} cannot be compared: the data has whole days from ${history.from} to ${lastDayBefore(history.before)}.`,
      `Name two periods within it.${todayHint(lastDayBefore(history.before), desk.context.clock.today)}`,
    );
  }
  if (!late && !short) return asked;

  const edge = short
    ? `has whole days up to ${lastDayBefore(history.before)}`
    : `begins on ${history.from}`;
  desk.notice(`The data ${edge}, so the same days of each period are compared.`);
  return alike;
}

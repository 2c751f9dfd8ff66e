import { mentionsOf, readPeriod, stepBack } from '../../grounding/index.js';
import type { Clock, DateRange, Grounding } from '../../grounding/index.js';
import type { Dimension } from '../../semantic/index.js';
import type { AgentContext } from '../context.js';
import { timeOf } from '../period-coverage.js';

/** A period as it was saved, and as it is now. */
export interface Move {
  readonly old: DateRange;
  readonly now: DateRange;
}

/** They share no weekday, month, quarter or year, so only phrases that mean the same agree on all. */
export const TRIAL_DAYS = ['2041-01-29', '2042-05-14', '2044-12-03'];

export function isSameRange(one: Omit<DateRange, 'phrase'>, other: Omit<DateRange, 'phrase'>) {
  return one.from === other.from && one.before === other.before;
}

/** In data that ended years ago, "March" is its last March. */
export function anchorRange(range: DateRange, last: string | undefined): DateRange {
  if (!range.yearless || last === undefined) return range;
  const isOver = ({ from, before }: DateRange) =>
    from ? from > last : before !== undefined && before.slice(0, 4) > last.slice(0, 4);
  let anchored = range;
  while (isOver(anchored)) anchored = stepBack(anchored, 'year');
  // These steps depend on the day, so they are taken again each time and are not part of `back`.
  return { ...anchored, back: range.back };
}

export function rangeOn({ phrase, back = [] }: DateRange, clock: Clock, lastOfData?: string) {
  const named = readPeriod(phrase, clock);
  return named && back.reduce(stepBack, anchorRange(named, lastOfData));
}

/** The same for "last month" and "the previous month", and never for a month that they happen to be. */
export function periodKey(range: DateRange, { calendar }: Clock): string {
  const trials = TRIAL_DAYS.map((today) => rangeOn(range, { today, calendar }));
  return trials.map((trial) => `${trial?.from ?? ''}/${trial?.before ?? ''}`).join();
}

export function isRelative(range: DateRange, clock: Clock): boolean {
  return new Set(periodKey(range, clock).split(',')).size > 1;
}

/** What a saved period names on the context's day. */
export async function currentRange(
  range: DateRange,
  time: Dimension | undefined,
  { knowledge, clock, signal }: AgentContext,
): Promise<DateRange | undefined> {
  const isOpen = time && readPeriod(range.phrase, clock)?.yearless;
  const data = isOpen ? await knowledge.coverage(time, signal) : undefined;
  return rangeOn(range, clock, data?.last);
}

export function rangesIn(grounding: Grounding): DateRange[] {
  return mentionsOf(grounding, 'period').map(({ range }) => range);
}

/** The periods that a question named on a given day. */
export async function rangesAsOf(question: string, today: string, context: AgentContext) {
  const then = { ...context, clock: { ...context.clock, today } };
  const grounding = await context.knowledge.grounder.ground(question, then);
  const time = timeOf(grounding, context.knowledge.model);
  return Promise.all(
    rangesIn(grounding).map(async (range) => (await currentRange(range, time, then)) ?? range),
  );
}

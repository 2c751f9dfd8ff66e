import type { Inquiry } from '../inquiry.js';
import { timeOf } from '../period-coverage.js';
import { continuing, shownRanges } from './follow-up.js';
import { hidesValues, PersonalValues } from './personal.js';
import { flawOf, withDates } from './promote.js';
import { ENGINE_NAMES, revive, type Revival } from './revive.js';
import type { Pin, SavedQuery, VerifiedQuery } from './saved-query.js';
import { threadOf } from './turn.js';

export async function reviveVerified(verified: VerifiedQuery, inquiry: Inquiry) {
  const { context } = inquiry;
  const cause = await flawOf(verified, context);
  if (cause !== undefined) return { cause };
  return reviveFor(inquiry, await withDates(verified, context));
}

async function reviveFor(inquiry: Inquiry, saved: SavedQuery): Promise<Revival> {
  const { context, grounding } = inquiry;
  const time = timeOf(grounding, context.knowledge.model);
  return continuing(await revive(saved, time, context, shownRanges(inquiry)), inquiry);
}

export async function revivePin(pin: Pin, inquiry: Inquiry): Promise<Revival> {
  const { context, earlier } = inquiry;
  const { catalog } = context.knowledge;
  // The engines differ in silence, as in how they divide whole numbers.
  if (pin.engine && pin.engine !== catalog.dialect)
    return { cause: `Its SQL was written for ${ENGINE_NAMES[pin.engine]}.` };
  const query = hidesValues(pin)
    ? (await PersonalValues.of(threadOf(inquiry), context)).reveal(pin)
    : { plan: pin.plan, sql: pin.sql };
  if (!query) return { cause: 'A personal value that it filters on is no longer in this data.' };
  if (context.asPinned && pin.day === context.clock.today && !earlier?.period)
    return { query, ranges: pin.dates ?? [] };
  return reviveFor(inquiry, { ...pin, ...query });
}

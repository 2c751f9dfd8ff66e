import type { DateRange } from '../../grounding/index.js';
import { datesText, type Dimension } from '../../semantic/index.js';
import type { AgentContext } from '../context.js';
import { dimensionAt } from '../resolver/draft.js';
import { doubtfulDates } from './date-literals.js';
import { movePlan } from './move-plan.js';
import { comparedPartsOf, moveSql } from './move-sql.js';
import { currentRange, isSameRange, periodKey, rangeOn, TRIAL_DAYS, type Move } from './ranges.js';
import type { Query, SavedQuery } from './saved-query.js';

export type Revival =
  | { readonly query: Query; readonly ranges: readonly DateRange[]; readonly cause?: undefined }
  | { readonly cause: string };

export const ENGINE_NAMES = { duckdb: 'DuckDB', postgres: 'PostgreSQL', trino: 'Trino' };

/** A saved query with its relative dates moved to the context's day, or to those that are `shown`. */
export async function revive(
  saved: SavedQuery,
  likelyTime: Dimension | undefined,
  context: AgentContext,
  shown: readonly DateRange[],
): Promise<Revival> {
  const keyOf = (range: DateRange) => periodKey(range, context.clock);
  const time = dimensionAt(context.knowledge.model, saved.plan?.periods?.[0]?.member) ?? likelyTime;
  const moves: Move[] = [];
  for (const old of saved.dates ?? []) {
    const now =
      shown.find((range) => keyOf(range) === keyOf(old)) ??
      (await currentRange(old, time, context));
    if (!now) return { cause: `“${old.phrase}” is not a period that Askbook knows.` };
    moves.push({ old, now });
  }
  return moveQuery(saved, moves, context);
}

/** Why the query could not follow the clock on a later day, if it could not. */
export async function whyImmovable(saved: SavedQuery, context: AgentContext) {
  for (const today of TRIAL_DAYS) {
    const moves = (saved.dates ?? []).map((old) => ({
      old,
      now: rangeOn(old, { ...context.clock, today }) ?? old,
    }));
    if ((await moveQuery(saved, moves, context)).cause === undefined) continue;
    const phrases = moves.filter(({ old, now }) => !isSameRange(old, now));
    return `Its dates for ${phrases.map(({ old }) => `“${old.phrase}”`).join(' and ')} cannot be moved with certainty when the day changes.`;
  }
  return undefined;
}

async function moveQuery(
  { plan, sql = '', question }: SavedQuery,
  moves: readonly Move[],
  { knowledge, database }: AgentContext,
): Promise<Revival> {
  const ranges = moves.map(({ now }) => now);
  const moved = moves.find(({ old, now }) => !isSameRange(old, now));
  if (!moved) return { query: plan ? { plan } : { sql }, ranges };
  if (plan) {
    const fresh = movePlan(plan, moves, knowledge.model);
    if (fresh) return { query: { plan: fresh }, ranges };
  } else {
    const admission = await database.admit(sql);
    if (!admission.admitted) return { cause: admission.problem.cause };
    const outline = admission.query.outline();
    const risks = {
      comparedParts: comparedPartsOf(outline),
      doubtful: doubtfulDates(sql, outline),
    };
    const fresh = moveSql(sql, moves, risks, question);
    if (fresh !== undefined) return { query: { sql: fresh }, ranges };
  }
  const { old, now } = moved;
  return {
    cause: `“${old.phrase}” was ${datesText(old)} and is now ${datesText(now)}, and the query's dates cannot be moved with certainty.`,
  };
}

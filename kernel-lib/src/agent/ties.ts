import { createAnswer, type Answer } from '../protocol/index.js';
import { compile, findMember, innerQueries, type SemanticModel } from '../semantic/index.js';
import type { Candidate, Inquiry } from './inquiry.js';

/** Asking again doubles the wait, so a tie is looked for only behind a quick query. */
const QUICK_MS = 250;

/** A sum over no rows is no figure, so it cannot be the lowest. */
export function unrankedNotices({ plan, columns = [] }: Candidate, model: SemanticModel): string[] {
  const [{ by, descending } = { descending: true }] = plan?.order ?? [];
  if (!plan?.limit || !by || descending || plan.measures.length === 0) return [];
  const measure = findMember(model, by.member);
  const isSum = (by.aggregate ?? (measure?.kind === 'measure' && measure.type)) === 'sum';
  const title = columns.find(({ member }) => member === by.member)?.title.toLowerCase();
  return isSum ? [`Those with no ${title ?? 'figure'} at all are not ranked.`] : [];
}

/** A figure over "the top 3" has no one value when the third and the fourth tie. */
export async function askAboutTie(
  { context }: Inquiry,
  { plan }: Candidate,
): Promise<Answer | undefined> {
  const { knowledge, clock, database, signal } = context;
  for (const { limit, ...ranking } of innerQueries(plan?.filters)) {
    if (!limit || limit.withTies || limit.per) continue;
    const tied = compile(
      { ...ranking, limit: { ...limit, withTies: true } },
      { ...knowledge, calendar: clock.calendar },
    );
    if (!tied.compiled) continue;
    const { rows } = await database.query(tied.sql, { signal });
    if (rows.length <= limit.count) continue;
    const place = limit.count === 1 ? 'first place' : `the last of the ${limit.count} places`;
    const text = `Several tie for ${place}, and the answer depends on which is meant. Ask for the ranking, and then name the ones that you mean.`;
    return createAnswer({ status: 'clarify', text });
  }
  return undefined;
}

/** "The store with the most orders" may be one of several. */
export async function tieNotice(
  inquiry: Inquiry,
  candidate: Candidate,
): Promise<string | undefined> {
  const { plan } = candidate;
  const { knowledge, clock, database, signal } = inquiry.context;
  const by = plan?.order?.[0]?.by;
  if (
    !plan?.limit ||
    plan.limit.per ||
    plan.limit.withTies ||
    !by ||
    (inquiry.timings.executeMs ?? 0) > QUICK_MS
  )
    return undefined;
  const { count } = plan.limit;
  if (inquiry.resultOf(candidate).rows.length < count) return undefined;
  const longer = compile(
    { ...plan, limit: { count: count + 1 } },
    { ...knowledge, calendar: clock.calendar },
  );
  if (!longer.compiled) return undefined;
  const at = longer.columns.findLastIndex(({ member }) => member === by.member);
  const { rows } = await database.query(longer.sql, { signal });
  const [last, next] = [rows[count - 1]?.[at], rows[count]?.[at]];
  return next !== undefined && next === last
    ? 'Others tie with the last row shown, and the limit leaves them out.'
    : undefined;
}

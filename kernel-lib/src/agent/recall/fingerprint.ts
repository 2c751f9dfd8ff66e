import { compile } from '../../semantic/index.js';
import type { AgentContext } from '../context.js';
import { withDates } from './promote.js';
import type { VerifiedQuery } from './saved-query.js';
import { changesSince, checksumsOf, definedIn, isTableKey, type Uses } from './uses.js';
import { wordingsOf } from './verified-index.js';

/** Checksums of the definitions behind a verified query. For SQL, those that its wordings name. */
export async function fingerprintOf(query: VerifiedQuery, context: AgentContext): Promise<Uses> {
  const named = [];
  for (const wording of query.plan ? [] : wordingsOf(query).flat())
    named.push(...definedIn(await context.knowledge.grounder.ground(wording, context)));
  return (await checksumsNow(query, named, context)) ?? {};
}

/** What has changed since a query was verified, if anything has. It needs a fingerprint to tell. */
export async function whyOutdated(query: VerifiedQuery, context: AgentContext) {
  const now = query.uses && (await checksumsNow(query, Object.keys(query.uses), context));
  if (!query.uses || !now) return undefined;
  // One engine may store a time with its zone, and the other without.
  const both = { ...query.uses, ...now };
  const zone = both.zone !== undefined && { zone: both.zone };
  const changes = changesSince({ ...zone, ...query.uses }, { ...zone, ...now });
  return changes.length > 0
    ? `Changed since “${query.question}” was verified: ${changes.join('; ')}.`
    : undefined;
}

/** Nothing for a query that cannot run, which fails with its own cause. */
async function checksumsNow(query: VerifiedQuery, named: string[], context: AgentContext) {
  const { knowledge, clock, database } = context;
  const { plan } = query;
  const compilation = plan && compile(plan, { ...knowledge, calendar: clock.calendar });
  if (compilation && !compilation.compiled) return undefined;
  const admission = await database.admit(compilation?.sql ?? query.sql ?? '');
  if (!admission.admitted) return undefined;
  const hasPeriod = !!plan?.periods?.length || (await withDates(query, context)).dates.length > 0;
  const all = checksumsOf({ plan, named, tables: admission.query.tables, hasPeriod }, context);
  // A column that is added to a table changes no figure.
  return Object.fromEntries(Object.entries(all).filter(([key]) => !isTableKey(key)));
}

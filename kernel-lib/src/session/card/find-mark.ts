import type { AgentContext } from '../../agent/index.js';
import { AskbookError } from '../../protocol/index.js';
import { compile, findMember, type MetricQuery } from '../../semantic/index.js';
import type { MarkInput } from '../operations/card.js';
import { changedNotices, isSameValue, lostMark, markName } from './mark.js';
import { narrow, type Choice } from './narrow-plan.js';

/** The query's tests of rows alone: without what picks among groups, or looks beyond one. */
export function rowsQuery(query: MetricQuery, { knowledge }: AgentContext): MetricQuery {
  const { measures, dimensions, segments, periods, keys } = query;
  const filters = query.filters?.filter(
    ({ member, aggregate }) =>
      !aggregate && findMember(knowledge.model, member)?.kind === 'dimension',
  );
  return { measures, dimensions, filters, segments, periods, keys };
}

/**
 * Runs the mark's own group again. That shows whether its figure still stands, and gives the keys
 * that the result does not show, such as which of two customers named Ann it is.
 */
export async function findMark(
  query: MetricQuery,
  choices: readonly Choice[],
  mark: MarkInput,
  context: AgentContext,
): Promise<{ keys: Choice[]; notices: string[] }> {
  if (mark.except) return { keys: [], notices: [] };
  const { knowledge, clock, database, signal } = context;
  const hidden = (query.keys ?? []).map((member) => ({ member }));
  const dimensions = [...query.dimensions, ...hidden];
  const own = { ...query, dimensions, calculations: [], limit: undefined };
  const probe = compile(narrow(own, choices), { ...knowledge, calendar: clock.calendar });
  if (!probe.compiled) throw lostMark(mark);
  const { rows } = await database.query(probe.sql, { signal });
  const measure = probe.columns.findIndex(({ name }) => name === mark.measure);
  // A group that only an earlier period has.
  if (measure < 0 && rows.length === 0 && hidden.length === 0) return { keys: [], notices: [] };
  if (rows.length === 0 && mark.value === 0)
    throw new AskbookError(
      'usage',
      `${markName(mark)} has no rows to drill into.`,
      'Pick another.',
    );
  const row = rows[mark.twin ?? 0];
  const isDoubtful = rows.length > 1 && measure >= 0 && !isSameValue(mark, row?.[measure]);
  if (!row || isDoubtful) throw lostMark(mark);
  const keys = hidden.map((grouping) => {
    const at = probe.columns.findIndex(
      ({ member, role }) => member === grouping.member && role === 'key',
    );
    return { grouping, cell: row[at] ?? null };
  });
  return { keys, notices: measure < 0 ? [] : changedNotices(mark, row[measure]) };
}

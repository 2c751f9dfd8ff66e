import { mentionsOf } from '../../grounding/index.js';
import { splice } from '../../guard/index.js';
import type { Draft } from './draft.js';
import type { Scope } from './scopes.js';
import type { Stretch } from './select-blocks.js';

const aggregates = (select?: Stretch) =>
  select?.tokens.some(
    ({ key }, at, tokens) =>
      /^(count|sum|avg|min|max|median)$/.test(key) && tokens[at + 1]?.key === '(',
  ) ?? false;

/** A query that sorts for a superlative keeps its first row. */
export function keepFirst(draft: Draft): string | undefined {
  const { order, limit } = draft.outermost?.clauses ?? {};
  const isLast = order?.end === draft.sql.length;
  // The first of each group, or the second, is not the first row.
  const isPlain = mentionsOf(draft.grounding, 'each', 'ordinal').length === 0;
  return draft.finds('unlimited') && isLast && isPlain && !limit
    ? `${draft.sql} LIMIT 1`
    : undefined;
}

export function dropRepeats(draft: Draft): string | undefined {
  const { select } = draft.outermost?.clauses ?? {};
  const [first] = select?.tokens ?? [];
  // `SELECT DISTINCT count(genre)` would pass for a count of the different genres.
  if (!draft.finds('repeats') || !first || first.key === 'distinct' || aggregates(select))
    return undefined;
  return splice(draft.sql, [{ start: first.start, end: first.start, text: 'DISTINCT ' }]);
}

/** `= (SELECT …)` fails on a subquery with several rows, any of which was meant. */
export function matchAny({ sql, scopes, attempt }: Draft): string | undefined {
  if (!/more than one row|multiple rows/i.test(attempt.error ?? '')) return undefined;
  // One that sorts or adds up was meant to find one row, and any of several is not that.
  const picksOne = ({ outer, clauses: { select, group, order } }: Scope) =>
    outer !== undefined && (group !== undefined || order !== undefined || aggregates(select));
  if (scopes.some(picksOne)) return undefined;
  const edits = scopes.flatMap(({ clauses: { where } }) =>
    (where?.tokens ?? []).flatMap(({ key, start, end }, at, tokens) => {
      // A subquery's own tokens are in its scope, so here its parentheses stand side by side.
      const isSubquery = tokens[at + 1]?.key === '(' && tokens[at + 2]?.key === ')';
      const isEquals = key === '=' && !/[<>!]/.test(tokens[at - 1]?.key ?? '');
      return isEquals && isSubquery ? { start, end, text: ' IN ' } : [];
    }),
  );
  return splice(sql, edits);
}

import { splice } from '../../guard/index.js';
import type { Draft } from './draft.js';

/** A query that sorts for a superlative keeps its first row. */
export function keepFirst(draft: Draft): string | undefined {
  const { order, limit } = draft.outermost?.clauses ?? {};
  const isLast = order?.end === draft.sql.length;
  return draft.finds('unlimited') && isLast && !limit ? `${draft.sql} LIMIT 1` : undefined;
}

export function dropRepeats(draft: Draft): string | undefined {
  const [first] = draft.outermost?.clauses.select?.tokens ?? [];
  if (!draft.finds('repeats') || !first || first.key === 'distinct') return undefined;
  return splice(draft.sql, [{ start: first.start, end: first.start, text: 'DISTINCT ' }]);
}

/** `= (SELECT …)` fails on a subquery with several rows, any of which was meant. */
export function matchAny({ sql, scopes, attempt }: Draft): string | undefined {
  if (!/more than one row|multiple rows/i.test(attempt.error ?? '')) return undefined;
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

import { sqlTokens, type Table } from '../../protocol/index.js';

/** A result, with its SQL if it is an answer. */
export type Result = Table & { readonly sql?: string | null };

interface QueryShape {
  /** The query asked for its rows in this order. */
  readonly ordered: boolean;
  /** A LIMIT, OFFSET or the row cap may have left rows out. */
  readonly partial: boolean;
}

export function queryShape({ sql, rows, truncated }: Result): QueryShape {
  const words = sqlTokens(sql ?? '')
    .filter(({ kind, text }) => kind !== 'comment' && text.trim())
    .map(({ text }) => text.toLowerCase());
  // For each open bracket, whether it holds a query: ORDER BY in a window or call orders no rows.
  const queries = [true];
  let ordered = false;
  let partial = truncated;
  words.forEach((word, at) => {
    const next = words[at + 1] ?? '';
    if (word === '(') queries.push(/^(select|with|from)$/.test(next));
    if (word === ')') queries.pop();
    if (word === 'group' && queries.length === 1) ordered = false;
    ordered ||= word === 'order' && queries.at(-1) === true;
    partial ||= /^(limit|first)$/.test(word) && Number(next) === rows.length;
    partial ||= word === 'offset' && Number(next) > 0;
  });
  return { ordered, partial };
}

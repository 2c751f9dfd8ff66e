import type { GuardedQuery } from '../guard/index.js';

/** What an engine needs of a query. */
export type Statement = Pick<GuardedQuery, 'text' | 'parameters' | 'rowCap' | 'timeoutMs'>;

const EXPLAIN =
  /^EXPLAIN\s*(?:\((?!\s*(?:SELECT|WITH|FROM|VALUES|TABLE|\())[^)]*\)|ANALY[SZ]E\b)?\s*(?:VERBOSE\b)?/i;

/** The query itself, without the EXPLAIN that a user typed before it. */
export function withoutExplain(text: string): string {
  return text.replace(EXPLAIN, '');
}

/** The statement that plans a query. A typed EXPLAIN ANALYZE would run it, so that is taken off. */
export function planOf({ text, parameters, rowCap, timeoutMs }: Statement): Statement {
  return { text: `EXPLAIN ${withoutExplain(text)}`, parameters, rowCap, timeoutMs };
}

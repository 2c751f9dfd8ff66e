import { quoteText } from '../protocol/index.js';

const WILDCARDS = /[[*?]/g;
export const hasWildcards = (path: string) => path.search(WILDCARDS) >= 0;

/** The path as DuckDB's readers need it: they would take `sales[1].csv` for a pattern. */
export function pathLiteral(path: string): string {
  return quoteText(path.replace(WILDCARDS, '[$&]'));
}

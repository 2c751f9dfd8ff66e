import type { ScopeRule } from '../../guard/index.js';
import type { Catalog } from '../../protocol/index.js';

/** Says what the scope names that the data lacks. A misspelt rule would otherwise confine nothing. */
export function scopeGap(scope: readonly ScopeRule[], catalog: Catalog): string | undefined {
  const same = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();
  for (const { column, tables } of scope) {
    const holders = catalog.tables.filter(({ columns }) =>
      columns.some(({ name }) => same(name, column)),
    );
    if (holders.length === 0) return `The scope names the column ${column}, which no table has.`;
    const missing = tables?.find(
      (table) =>
        !holders.some(({ schema, name }) => same(table, name) || same(table, `${schema}.${name}`)),
    );
    if (missing) return `The scope names ${missing}, but no such table has the column ${column}.`;
  }
  return undefined;
}

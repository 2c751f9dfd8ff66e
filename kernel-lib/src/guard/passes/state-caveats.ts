import type { CatalogTable } from '../../protocol/index.js';
import type { Resolution } from '../outline/resolve-outline.js';
import { selectsOf } from '../outline/walk.js';

/** What a reader must know about the tables and columns that the query uses. */
export function stateCaveats(tables: Iterable<CatalogTable>, resolve: () => Resolution): string[] {
  return [...new Set(tables)].flatMap((table) =>
    (table.caveats ?? [])
      .filter(({ column }) => column === undefined || mayUse(resolve(), table, column))
      .map(({ text }) => `${table.name}: ${text}`),
  );
}

function mayUse({ outline, origins }: Resolution, table: CatalogTable, name: string): boolean {
  const uses = [...origins.values()].flat();
  return (
    uses.some((origin) => origin?.table === table && origin.column.name === name) ||
    selectsOf(outline).some(
      ({ items, sources }) =>
        items.some(({ value }) => value.kind === 'star') &&
        sources.some((source) => source.table === table),
    )
  );
}

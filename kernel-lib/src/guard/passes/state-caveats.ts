import { caveatNotice, type CatalogTable } from '../../protocol/index.js';
import type { RoleCatalog } from '../access/role-view.js';
import type { Resolution } from '../outline/resolve-outline.js';
import { selectsOf } from '../outline/walk.js';

/** What a reader must know about the tables and columns that the query uses. */
export function stateCaveats(
  tables: Iterable<CatalogTable>,
  { view }: RoleCatalog,
  resolve: () => Resolution,
): string[] {
  return [...new Set(tables)].flatMap((table) => {
    const masked = table.columns.filter(({ name }) => view?.limitsOf(table).masks.has(name));
    const masks = masked.map(({ name }) => ({
      column: name,
      text: `${name} is masked for the role ${view?.role}. Conditions, groups and counts see the mask.`,
    }));
    return [...(table.caveats ?? []), ...masks]
      .filter(({ column }) => column === undefined || mayUse(resolve(), table, column))
      .map((caveat) => caveatNotice(table.name, caveat));
  });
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

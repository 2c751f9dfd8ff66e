import type { CatalogColumn, CatalogTable, ForeignKey } from '../../protocol/index.js';
import type { ResolvedGrants, TableLimits } from './resolve-grants.js';

const WITHHELD_NOTE = 'How it was loaded needs care, and the note on that is not for this role.';

/** The table without what the role may not see, nor any detail that would give it away. */
export function visibleTable(
  table: CatalogTable,
  { tests, masks }: TableLimits,
  { readable, tableAt }: ResolvedGrants,
): CatalogTable {
  const isSecret = (column?: string) =>
    tests.length > 0 || (column === undefined ? masks.size > 0 : masks.has(column));
  const isWhole = (columns: readonly string[]) => !columns.some((name) => masks.has(name));
  const leadsToVisible = ({ columns, references }: ForeignKey) => {
    const parent = tableAt(references);
    const target = parent && readable.get(parent);
    return target && isWhole(columns) && !references.columns.some((it) => target.masks.has(it));
  };
  return {
    ...table,
    columns: table.columns
      .filter(({ name }) => masks.get(name) !== 'hidden')
      .map((column) => (isSecret(column.name) ? withoutLabels(column) : column)),
    primaryKey: isWhole(table.primaryKey) ? table.primaryKey : [],
    foreignKeys: table.foreignKeys.filter(leadsToVisible),
    // A note on a loaded file quotes its cells.
    caveats: table.caveats
      ?.filter(({ column }) => column === undefined || masks.get(column) !== 'hidden')
      .map((caveat) => (isSecret(caveat.column) ? { ...caveat, text: WITHHELD_NOTE } : caveat)),
  };
}

function withoutLabels(column: CatalogColumn): CatalogColumn {
  const nativeType = column.nativeType.replace(/ENUM\(.*\)/s, 'ENUM');
  if (!column.enumValues && nativeType === column.nativeType) return column;
  return { ...column, nativeType, enumValues: undefined };
}

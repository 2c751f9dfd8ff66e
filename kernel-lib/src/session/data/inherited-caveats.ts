import { caveatNotice, distinctNames } from '../../protocol/index.js';
import type { Catalog, Caveat, ResultTable, Table } from '../../protocol/index.js';

/** A doubt about a file's rows holds for a result made from them, also after the file is mended. */
export function inheritedCaveats(result: ResultTable, { tables }: Catalog): Caveat[] {
  return tables.flatMap(({ name, kind, caveats = [] }) =>
    caveats
      .filter((caveat) => result.notices?.includes(caveatNotice(name, caveat)))
      .flatMap(({ column, text, unsettled }): Caveat[] => {
        const remedy = unsettled ? ' Then set the variable again.' : '';
        const told = kind === 'result' ? text : `It was made from ${name}. ${text}${remedy}`;
        if (!unsettled) return [{ text: told }];
        return copiesOf(column, result).map((copy) => ({ column: copy, text: told, unsettled }));
      }),
  );
}

/** Under another name, the column can only be told by its blanks. */
function copiesOf(column: string | undefined, { columns, rows }: Table): string[] {
  const names = distinctNames(columns.map(({ name }) => name));
  const same = names.filter((name) => name.toLowerCase() === column?.toLowerCase());
  return same.length > 0 ? same : names.filter((_, at) => rows.some((row) => row[at] === null));
}

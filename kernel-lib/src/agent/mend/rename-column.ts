import { nameWords } from '../../grounding/index.js';
import { splice, tokenizeSql } from '../../guard/index.js';
import { columnNamed, sqlName, type CatalogTable } from '../../protocol/index.js';
import { missingColumn } from '../column-owners.js';
import type { Draft } from './draft.js';
import { plain } from './scopes.js';

/** Puts `genre.name` for `genre_name`, and `email_address` for `email`, if no other column fits. */
export function renameColumn(draft: Draft): string | undefined {
  const { sql, scopes, attempt } = draft;
  const { catalog } = draft.schema;
  const missing = missingColumn(attempt.error ?? '');
  const name = plain(missing ?? '');
  if (!missing || catalog.tables.some((table) => columnNamed(name, table))) return undefined;
  const read = scopes.flatMap(({ entries }) => entries.map(({ table }) => table));
  const [meant, rival] = catalog.tables
    .filter((table) => read.includes(table) || draft.names(table.name))
    .flatMap((table) =>
      columnsLike(missing, table, /\b(sum|avg|median)\s*\(/i.test(sql)).map((column) =>
        [table.name, column.name].map((it) => sqlName(it, catalog)).join('.'),
      ),
    );
  if (meant === undefined || rival !== undefined) return undefined;
  const edits = tokenizeSql(sql).flatMap((token, at, tokens) => {
    if (plain(token.text) !== name || tokens[at - 1]?.key === 'as') return [];
    const first = tokens[at - 1]?.key === '.' ? tokens[at - 2] : token;
    return { start: first?.start ?? token.start, end: token.end, text: meant };
  });
  return splice(sql, edits);
}

function columnsLike(name: string, table: CatalogTable, isAddedUp: boolean) {
  const said = nameWords(name).join(' ');
  const own = nameWords(table.name).join(' ');
  return table.columns.filter((column) => {
    const words = nameWords(column.name).join(' ');
    const forms = [
      `${own} ${words}`,
      words.replace(`${own} `, ''),
      // The sum of `invoice` is not that of the invoices' numbers.
      words.replace(isAddedUp ? / (address|name)$/ : / (address|name|number)$/, ''),
    ];
    return forms.includes(said);
  });
}

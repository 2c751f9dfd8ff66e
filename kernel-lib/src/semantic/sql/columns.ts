import type { Catalog, CatalogColumn } from '../../protocol/index.js';
import { cubeTable, tablesByName } from '../lookup.js';
import type { Cube } from '../model.js';
import { groupEnd, isName, nameOf, textAt, tokenize, type Token } from './tokens.js';

export type KnownColumn = Pick<CatalogColumn, 'name'> & Partial<CatalogColumn>;

/** The cube's columns. For a SELECT they are those it may have: its aliases and its tables'. */
export function columnsOf(cube: Cube, catalog: Catalog): readonly KnownColumn[] {
  if ('table' in cube.from) return cubeTable(cube, catalog)?.columns ?? [];
  const tokens = tokenize(cube.from.select);
  return tokens.flatMap((token, index) => {
    if (!isName(token)) return [];
    const folded = nameOf(token).toLowerCase();
    if (textAt(tokens, index - 1) === 'as') {
      return [{ name: token.kind === 'quoted' ? nameOf(token) : folded }];
    }
    const tables = tablesByName(catalog).get(folded) ?? [];
    return tables.flatMap(({ columns }) => columns.map(({ name }) => ({ name })));
  });
}

/** For each token, whether it is inside a subquery, where bare names belong to other tables. */
export function insideSubquery(tokens: readonly Token[]): boolean[] {
  let end = 0;
  return tokens.map(({ text }, index) => {
    if (text === '(' && index >= end && ['select', 'with'].includes(textAt(tokens, index + 1))) {
      end = groupEnd(tokens, index);
    }
    return index < end;
  });
}

/** False where a name is a function, type, field or unit, even if a column is called the same. */
export function mayBeColumn(tokens: readonly Token[], index: number, catalog: Catalog): boolean {
  const token = tokens[index];
  if (!isName(token)) return false;
  const at = (offset: number) => textAt(tokens, index + offset);
  if (['.', '::', 'as', 'collate'].includes(at(-1)) || at(1) === '(') return false;
  if (token.kind === 'quoted') return true;
  if (/^(case|when|then|else|end|and|or|not|in|is|from|order|group|by|filter)$/.test(at(0))) {
    return false;
  }
  const previous = tokens[index - 1];
  const afterValue = previous?.kind === 'string' || previous?.kind === 'number' || at(-1) === ')';
  const datePart = at(-2) === 'extract' && at(-1) === '(';
  const zone = [-1, 0, 1].some((shift) => at(shift) === 'time' && at(shift + 1) === 'zone');
  const typed = tokens[index + 1]?.kind === 'string' || tokens[index + 1]?.kind === 'number';
  const constant =
    /^(true|false|null|current_\w+)$/.test(at(0)) && catalog.reservedWords.has(at(0));
  return !(afterValue || datePart || zone || typed || constant);
}

import type { SqlToken } from '../../guard/index.js';
import { columnNamed, tableNamed, type Catalog, type CatalogTable } from '../../protocol/index.js';
import { cut, selectBlocks, stretchOf, type Block, type Stretch } from './select-blocks.js';

const JOIN_WORDS = ['inner', 'left', 'right', 'full', 'outer', 'cross', 'natural'];
const BEFORE_NO_COLUMN = ['as', ':', '.'];

/** One entry of a FROM clause. It starts at its name, after the words that join it. */
export interface Entry extends Stretch {
  /** Such as `LEFT JOIN`, or a comma. Empty for the first. */
  readonly joiner: string;
  /** What qualifies its columns, as written. */
  readonly alias: string;
  /** Its name and alias, as written. */
  readonly text: string;
  readonly name: string;
  readonly table?: CatalogTable;
  /** True for a subquery or a CTE, whose columns are not known here. */
  readonly isDerived: boolean;
  readonly on?: Stretch;
  readonly isUsing: boolean;
}

/** A column's name, perhaps with a qualifier. */
export interface Reference extends Pick<Stretch, 'start' | 'end'> {
  readonly qualifier?: string;
  readonly name: string;
}

export interface Scope extends Pick<Block, 'clauses'> {
  readonly entries: readonly Entry[];
  /** Those outside FROM. */
  readonly references: readonly Reference[];
  readonly outer?: Scope;
}

const isName = (token?: SqlToken) => token?.kind === 'word' || token?.kind === 'quoted';
export const plain = (name: string) => name.replace(/^"|"$/g, '').toLowerCase();

/** Each SELECT of a query, with what it reads from and the columns that it names. */
export function scopesOf(sql: string, catalog: Catalog): Scope[] {
  const scopes = new Map<Block | undefined, Scope>();
  for (const block of selectBlocks(sql)) {
    const { from, ...others } = block.clauses;
    const tokens = Object.values(others).flatMap((clause) => clause.tokens);
    const aliases = tokens.filter((_, at) => tokens[at - 1]?.key === 'as');
    const isAlias = ({ qualifier, name, start }: Reference) =>
      !qualifier && aliases.some((alias) => plain(alias.text) === name && alias.start < start);
    scopes.set(block, {
      clauses: block.clauses,
      entries: from ? entriesOf(from, sql, catalog) : [],
      references: Object.values(others)
        .flatMap((clause) => referencesIn(clause, catalog))
        .filter((reference) => !isAlias(reference)),
      outer: scopes.get(block.outer),
    });
  }
  return [...scopes.values()];
}

function entriesOf({ tokens }: Stretch, sql: string, catalog: Catalog): Entry[] {
  const pieces = cut(tokens, ({ key }) => key === 'join' || key === ',').map((piece) =>
    stretchOf(
      piece.tokens.slice(0, piece.tokens.findLastIndex(({ key }) => !JOIN_WORDS.includes(key)) + 1),
    ),
  );
  return pieces.map((piece, index) => {
    const condition = piece.tokens.findIndex(({ key }) => key === 'on' || key === 'using');
    const head = stretchOf(condition < 0 ? piece.tokens : piece.tokens.slice(0, condition));
    const path = head.tokens.filter(
      (token, at) => isName(token) && (at === 0 || head.tokens[at - 1]?.key === '.'),
    );
    const names = path.slice(-2).map(({ text }) => plain(text));
    const name = names.at(-1) ?? '';
    const isCte = new RegExp(String.raw`\b${name.replace(/\W/g, '.')}\s+as\s*\(`, 'i').test(sql);
    const isDerived = isCte || head.tokens.some(({ key }) => key === '(');
    const isUsing = piece.tokens[condition]?.key === 'using';
    return {
      ...piece,
      joiner: sql.slice(pieces[index - 1]?.end ?? piece.start, piece.start).trim(),
      alias: head.tokens.at(-1)?.text ?? '',
      text: sql.slice(head.start, head.end),
      name,
      table: isDerived ? undefined : tableNamed(names.join('.'), catalog),
      isDerived,
      on: condition < 0 || isUsing ? undefined : stretchOf(piece.tokens.slice(condition + 1)),
      isUsing,
    };
  });
}

/** A bare word counts only if some table has such a column, which tells it from a keyword. */
export function referencesIn({ tokens }: Stretch, catalog: Catalog): Reference[] {
  return tokens.flatMap((token, at): Reference[] => {
    const [before, next, after] = [tokens[at - 1], tokens[at + 1], tokens[at + 2]];
    if (!isName(token) || BEFORE_NO_COLUMN.includes(before?.key ?? '')) return [];
    const { start, end, text } = token;
    if (next?.key === '.' && after)
      return [{ start, end: after.end, qualifier: plain(text), name: plain(after.text) }];
    const isOther =
      next?.key === '(' ||
      next?.kind === 'string' ||
      tokens[at - 2]?.key === 'extract' ||
      tokens[at - 2]?.key === 'interval' ||
      before?.key === ')' ||
      catalog.reservedWords.has(token.key);
    const name = plain(text);
    const isColumn = !isOther && catalog.tables.some((table) => columnNamed(name, table));
    return isColumn ? [{ start, end, name }] : [];
  });
}

/** The entries that a reference reaches, here or in the nearest query around that has one. */
export function holdersOf(reference: Reference, scope: Scope | undefined): Entry[] {
  if (!scope) return [];
  const { qualifier, name } = reference;
  const found = scope.entries.filter(
    ({ alias, table, isDerived }) =>
      (qualifier === undefined || qualifier === plain(alias)) &&
      (isDerived || (table !== undefined && (name === '*' || columnNamed(name, table)))),
  );
  return found.length > 0 ? found : holdersOf(reference, scope.outer);
}

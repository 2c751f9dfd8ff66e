import { quoteName } from '../../protocol/index.js';
import { nameOf, spell, tokenize, type Token } from '../../semantic/index.js';
import type { Placeholders } from './placeholders.js';
import type { PublicSchema } from './public-schema.js';
import { DATE_PART_LITERAL, SQL_WORDS } from './sql-words.js';

export interface Mesh {
  readonly schema: PublicSchema;
  readonly placeholders: Placeholders;
  /** Numbers that a cleared question holds. */
  readonly numbers: ReadonlySet<string>;
}

/** Positions, and the constants of a ratio. */
const PLAIN_NUMBER = /^(\d|100)(\.0)?$/;

export function sieveNumber(number: string, { numbers, placeholders }: Mesh): string {
  const isPlain = PLAIN_NUMBER.test(number) || numbers.has(number);
  return isPlain ? number : placeholders.nameFor('number', [number]);
}

/**
 * SQL with nothing left in it but the language and public names. Literals become placeholders,
 * other names are made up, since an alias can spell a value, and comments go.
 */
export function sieveSql(sql: string, mesh: Mesh): string {
  const { names, standIns, catalog } = mesh.schema;
  const tokens = tokenize(sql);
  const aliases: string[] = [];
  const isFunction = (word: string, at: number) =>
    tokens[at + 1]?.text === '(' &&
    catalog.functions.some(({ name, builtIn }) => builtIn && name === word);

  // What is bound as a value matches only itself, and a pattern's wildcards have to stay wild.
  const holdsPattern = (at: number) =>
    tokens[at]?.text.includes('%') === true ||
    tokens
      .slice(Math.max(0, at - 3), at)
      .some(({ text }) => /^(i?like|~|similar|glob)$/i.test(text));

  return spell(tokens, (token, at) => {
    if (token.kind === 'number') return sieveNumber(token.text, mesh);
    if (token.kind === 'string') return sieveString(token, holdsPattern(at), mesh.placeholders);
    if (token.kind === 'symbol' && /^[!-~]+$/.test(token.text)) return token.text;
    const word = nameOf(token).toLowerCase();
    const isLanguage = token.kind === 'word' && (SQL_WORDS.has(word) || isFunction(word, at));
    if (names.has(word) || isLanguage) return token.text;
    const standIn = standIns.get(word);
    if (standIn) return quoteName(standIn);
    if (!aliases.includes(word)) aliases.push(word);
    return `alias${aliases.indexOf(word) + 1}`;
  });
}

function sieveString({ text }: Token, isPattern: boolean, placeholders: Placeholders): string {
  if (DATE_PART_LITERAL.test(text) || text === "''" || text === "'\\'") return text;
  const value = text.startsWith('$')
    ? text.slice(2, -2)
    : text.slice(text.indexOf("'") + 1, -1).replaceAll("''", "'");
  const kind = isPattern ? 'pattern' : /^\d{4}-\d\d-\d\d/.test(value) ? 'date' : 'value';
  return `'${placeholders.nameFor(kind, [value])}'`;
}

import type { Dimension } from '../model.js';
import {
  isName,
  operand,
  plainColumn,
  spell,
  textAt,
  tokenize,
  type Token,
} from '../sql/tokens.js';
import { giveUp } from './omissions.js';

/** The type that the SQL shows by itself. */
export function evidentType(sql: string): Dimension['type'] {
  const value = /^CASE WHEN \S+ IS NOT NULL THEN (.*) END$/s.exec(sql)?.[1] ?? sql;
  if (/^-?[\d.]+$/.test(value)) return 'number';
  return /^case\b.*\b(true|false) end$/is.test(value) ? 'boolean' : 'string';
}

/** SQL from another tool, on one line. What only that tool could expand is given up. */
export function plainSql(sql: string): string {
  if (/\{[{%]/.test(sql)) giveUp('Its SQL holds a template, which only dbt can expand.');
  const tokens = tokenize(sql);
  if (tokens.length === 0) giveUp('Its SQL is empty.');
  if (tokens.some(({ kind, text }) => kind === 'reference' || /^[`'"]$/.test(text))) {
    giveUp("Its SQL has an unclosed quote, or another engine's quoting.");
  }
  const stray = tokens.find(({ kind, text }) => kind === 'symbol' && /[^ -~]/.test(text));
  if (stray) giveUp(`Its SQL has the character ${stray.text}, perhaps from a word processor.`);
  const count = (symbol: string) => tokens.filter(({ text }) => text === symbol).length;
  if (count('(') !== count(')')) giveUp('Its SQL has a parenthesis without its partner.');
  if (/\) ?over\b/i.test(spell(tokens, ({ kind, text }) => (kind === 'string' ? '' : text)))) {
    giveUp('Its SQL uses a window function, which a member cannot.');
  }
  return spell(tokens);
}

/**
 * A computed value belongs to a row that exists. Without this, a flag defined as `1` would also be
 * 1 for the rows to which an outer join found no partner.
 */
export function whenPresent(
  sql: string,
  primaryKey: string | undefined,
  isJoined: boolean,
): string {
  if (passesNull(tokenize(sql))) return sql;
  if (primaryKey === undefined) {
    return isJoined
      ? giveUp('It is computed, and across a join that needs a primary key to be right.')
      : sql;
  }
  const key = plainColumn(primaryKey) ? `{CUBE}.${primaryKey}` : operand(primaryKey);
  return `CASE WHEN ${key} IS NOT NULL THEN ${sql} END`;
}

const NULL_IN_NULL_OUT =
  /^(cast|lower|upper|trim|left|right|substr(ing)?|length|round|floor|abs|date|date_trunc)$/;

/** Whether the SQL is sure to be null where all of its columns are. */
function passesNull(tokens: readonly Token[]): boolean {
  const names = tokens.flatMap((token, index) =>
    isName(token) &&
    token.text.toLowerCase() !== 'as' &&
    !['as', '::'].includes(textAt(tokens, index - 1))
      ? index
      : [],
  );
  const isCall = (index: number) => textAt(tokens, index + 1) === '(';
  const isColumn = (index: number) =>
    !isKeyword(tokens, index) &&
    tokens[index + 1]?.kind !== 'string' &&
    !/^current_(date|time)/.test(textAt(tokens, index));
  return (
    names.some((index) => !isCall(index)) &&
    names.every((index) =>
      isCall(index) ? NULL_IN_NULL_OUT.test(textAt(tokens, index)) : isColumn(index),
    )
  );
}

const KEYWORD = /^(case|when|then|else|end|and|or|not|null|is|in|between|true|false|as|precision)$/;

/** Whether a word in a formula is part of the language, such as a type after a cast. */
export function isKeyword(tokens: readonly Token[], index: number): boolean {
  return KEYWORD.test(textAt(tokens, index)) || ['as', '::'].includes(textAt(tokens, index - 1));
}

import type { Dimension } from '../model.js';
import { spell, textAt, tokenize, type Token } from '../sql/tokens.js';
import { giveUp } from './omissions.js';

/** The type that the SQL shows by itself. */
export function evidentType(sql: string): Dimension['type'] {
  if (/^-?[\d.]+$/.test(sql)) return 'number';
  return /^case\b.*\b(true|false) end$/is.test(sql) ? 'boolean' : 'string';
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

const KEYWORD = /^(case|when|then|else|end|and|or|not|null|is|in|between|true|false|as|precision)$/;

/** Whether a word in a formula is part of the language, such as a type after a cast. */
export function isKeyword(tokens: readonly Token[], index: number): boolean {
  return KEYWORD.test(textAt(tokens, index)) || ['as', '::'].includes(textAt(tokens, index - 1));
}

/**
 * Tokens say where to edit the text. They never decide what is safe: the engine's parser reads
 * whatever text comes out.
 */
export interface Token {
  readonly kind: 'word' | 'quoted' | 'string' | 'number' | 'parameter' | 'symbol';
  readonly text: string;
  /** A word in lower case, or a symbol. Empty for the other kinds, so they match no keyword. */
  readonly key: string;
  readonly start: number;
  readonly end: number;
}

const LETTER = String.raw`(?:[A-Za-z_]|[^\0-\x7f\s\u200b])`;
const PATTERNS = {
  blank: String.raw`[\s\u200b]+|--[^\n\r]*`,
  comment: String.raw`/\*`,
  string: [
    String.raw`[eE]'(?:[^'\\]+|\\[^]|'')*'?`,
    `(?:'[^']*'?)+`,
    String.raw`(?<tag>\$(?:${LETTER}(?:${LETTER}|\d)*)?\$)[^]*?(?:\k<tag>|$)`,
  ].join('|'),
  quoted: `(?:[uU]&)?(?:"[^"]*"?)+`,
  parameter: String.raw`\$\d+`,
  number: String.raw`0[xXoObB][\da-fA-F_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d+)?`,
  word: String.raw`${LETTER}(?:${LETTER}|[\d$])*`,
  symbol: '[^]',
};
const KINDS = Object.keys(PATTERNS) as (keyof typeof PATTERNS)[];
const ANY_TOKEN = KINDS.map((kind) => `(?<${kind}>${PATTERNS[kind]})`).join('|');

export function tokenize(sql: string): Token[] {
  const tokens: Token[] = [];
  const pattern = new RegExp(ANY_TOKEN, 'y');
  for (let match; (match = pattern.exec(sql));) {
    const { 0: text, index: start, groups } = match;
    const kind = KINDS.find((name) => groups?.[name] !== undefined) ?? 'symbol';
    if (kind === 'comment') pattern.lastIndex = endOfComment(sql, start);
    else if (kind !== 'blank') {
      const key = kind === 'word' || kind === 'symbol' ? text.toLowerCase() : '';
      tokens.push({ kind, text, key, start, end: start + text.length });
    }
  }
  return tokens;
}

/** Block comments nest. */
function endOfComment(sql: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  for (let depth = 0, mark; (mark = marks.exec(sql));) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return sql.length;
}

/** The index of the token at a parser's location, which counts UTF-8 bytes; otherwise -1. */
export function tokenIndexAt(
  { sql, tokens }: { readonly sql: string; readonly tokens: readonly Token[] },
  location: number | undefined,
): number {
  if (location === undefined) return -1;
  const start = Buffer.from(sql).toString('utf8', 0, location).length;
  return tokens.findIndex((token) => token.start === start);
}

/** The name that a word, a quoted name or a string spells. */
export function nameOf({ kind, text }: Token): string {
  return kind === 'word' ? text : unquoted(text);
}

export function unquoted(text: string): string {
  const quote = text.charAt(0);
  return text.slice(1, -1).replaceAll(quote + quote, quote);
}

/** The index of the parenthesis that closes the one at `open`, or the number of tokens. */
export function closingIndex(tokens: readonly Token[], open: number): number {
  let depth = 0;
  for (let index = open; index < tokens.length; index++) {
    if (tokens[index]?.key === '(') depth++;
    else if (tokens[index]?.key === ')' && --depth === 0) return index;
  }
  return tokens.length;
}

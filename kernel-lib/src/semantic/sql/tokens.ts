/** A piece of a definition's SQL. Comments are dropped, and white space is only noted. */
export interface Token {
  readonly kind: 'string' | 'quoted' | 'reference' | 'number' | 'word' | 'symbol';
  readonly text: string;
  readonly spaced: boolean;
}

const KINDS = ['string', 'quoted', 'reference', 'number', 'word', 'symbol'] as const;
const TOKEN = new RegExp(
  [
    String.raw`(\s+|--[^\n]*|/\*[^]*?\*/)`,
    String.raw`([eE]'(?:[^'\\]|\\[^]|'')*'|'(?:[^']|'')*'|\$\$[^]*?\$\$)`,
    String.raw`("(?:[^"]|"")*")`,
    String.raw`(\$?\{\s*[\p{L}\p{N}_.]+\s*\})`,
    String.raw`((?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)`,
    String.raw`([\p{L}_][\p{L}\p{M}\p{N}_$]*)`,
    String.raw`(::|//|\*\*|[^])`,
  ].join('|'),
  'gu',
);

export function tokenize(sql: string): Token[] {
  const tokens: Token[] = [];
  let spaced = false;
  for (const match of sql.matchAll(TOKEN)) {
    const kind = KINDS.find((_, index) => match[index + 2]);
    if (kind) tokens.push({ kind, text: match[0], spaced });
    spaced = !kind;
  }
  return tokens;
}

/** Puts tokens together again, each as `textOf` gives it. */
export function spell(
  tokens: readonly Token[],
  textOf: (token: Token, index: number) => string = ({ text }) => text,
): string {
  return tokens
    .map((token, index) => (token.spaced && index > 0 ? ' ' : '') + textOf(token, index))
    .join('');
}

export function isName(token: Token | undefined): token is Token & { kind: 'word' | 'quoted' } {
  return token?.kind === 'word' || token?.kind === 'quoted';
}

export function nameOf({ kind, text }: Token): string {
  return kind === 'quoted' ? text.slice(1, -1).replaceAll('""', '"') : text;
}

/** The token in lower case, to compare with a keyword or symbol. */
export function textAt(tokens: readonly Token[], index: number): string {
  return tokens[index]?.text.toLowerCase() ?? '';
}

const OPENERS = new Set(['(', '[', 'case']);
const CLOSERS = new Set([')', ']', 'end']);

/** The index after the bracket, or END, that closes the one at `start`. */
export function groupEnd(tokens: readonly Token[], start: number): number {
  let depth = 0;
  for (let index = start; index < tokens.length; index++) {
    if (textAt(tokens, index - 1) === '.' && isName(tokens[index])) continue;
    if (OPENERS.has(textAt(tokens, index))) depth++;
    else if (CLOSERS.has(textAt(tokens, index)) && --depth === 0) return index + 1;
  }
  return tokens.length;
}

/** Cuts at these words or symbols, outside brackets and CASEs. The AND of a BETWEEN cuts nothing. */
export function splitAt(tokens: readonly Token[], ...separators: string[]): Token[][] {
  const parts: Token[][] = [];
  let [start, inBetween] = [0, false];
  for (let index = 0; index < tokens.length; index++) {
    const text = textAt(tokens, index - 1) === '.' ? '' : textAt(tokens, index);
    if (separators.includes(text) && !(text === 'and' && inBetween)) {
      parts.push(tokens.slice(start, index));
      start = index + 1;
    }
    if (text === 'between' || text === 'and') inBetween = text === 'between';
    if (OPENERS.has(text)) index = groupEnd(tokens, index) - 1;
  }
  return [...parts, tokens.slice(start)];
}

/** The index after the name, literal, call or group at `start`, and after an aggregate's clauses. */
export function primaryEnd(tokens: readonly Token[], start: number): number {
  const at = (index: number) => textAt(tokens, index);
  if (OPENERS.has(at(start))) return groupEnd(tokens, start);
  if (at(start) === 'not' || tokens[start]?.kind === 'symbol') return start;
  let end = start + (tokens[start + 1]?.kind === 'string' ? 2 : 1);
  while (at(end) === '.') end += 2;
  if (at(end) === '(') end = groupEnd(tokens, end);
  if (at(end) === 'within') end = groupEnd(tokens, end + 2);
  if (at(end) === 'filter') end = groupEnd(tokens, end + 1);
  if (at(end) === 'over') end = groupEnd(tokens, end + 1);
  return end;
}

/** As `primaryEnd`, with any casts and subscripts. */
export function operandEnd(tokens: readonly Token[], start: number): number {
  const at = (index: number) => textAt(tokens, index);
  let end = primaryEnd(tokens, start);
  while (at(end) === '::' || at(end) === '[') {
    if (at(end) === '::') end += at(end + 2) === 'precision' ? 3 : 2;
    if (at(end) === '(' || at(end) === '[') end = groupEnd(tokens, end);
  }
  return end;
}

/** The SQL, in parentheses unless it can stand beside any operator as it is. */
export function operand(sql: string): string {
  if (/^[\w.]+$/.test(sql)) return sql;
  const tokens = tokenize(sql);
  return operandEnd(tokens, 0) === tokens.length ? sql : `(${sql})`;
}

/** The SQL, in parentheses if an AND beside it would change its meaning. */
export function conjunct(sql: string): string {
  return /\bor\b/i.test(sql) && splitAt(tokenize(sql), 'or').length > 1 ? `(${sql})` : sql;
}

/** The column's name, when the SQL is nothing but a column of the cube's own table. */
export function plainColumn(sql: string): Token | undefined {
  const tokens = tokenize(sql);
  const [first] = tokens;
  if (tokens.length === 3 && /^\$?\{(CUBE|TABLE)\}$/.test(first?.text ?? '')) {
    return textAt(tokens, 1) === '.' && isName(tokens[2]) ? tokens[2] : undefined;
  }
  const constant = /^(true|false|null|current_\w+|localtime(stamp)?)$/.test(textAt(tokens, 0));
  return tokens.length === 1 && isName(first) && !constant ? first : undefined;
}

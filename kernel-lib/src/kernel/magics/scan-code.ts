/** What is still open at some point in TypeScript code. */
export interface Scan {
  /** Brackets, `${`, templates (with their tag) and a block comment, outermost first. */
  readonly open: readonly { readonly token: string; readonly tag?: string; readonly at: number }[];
  /** The last token that is not a comment. Empty when there has been no code. */
  readonly last: string;
  /** A bracket or quote was closed wrongly, or not on its line. */
  readonly broken: boolean;
}

export const START: Scan = { open: [], last: '', broken: false };

const TOKEN =
  /\s+|\/\/.*|\/\*|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'|[\p{ID_Continue}$]+|\+\+|--|[^]/uy;
const IN_TEMPLATE = /\\[^]|\$\{|[^`\\$]+|[^]/y;
const IN_COMMENT = /\*\/|[^*]+|[^]/y;
const REGEXP = /\/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\/|/y;
const OPENERS: Readonly<Record<string, string>> = { ')': '(', ']': '[', '}': '{' };
const OPERATOR_WORDS = /^(return|typeof|case|in|of|await|yield|void|delete|new|else|do|throw)$/;

/** True when an operator, such as `%` or `/`, could follow the token. */
export function endsValue(token: string): boolean {
  return /([\p{ID_Continue}$)\]}"'`]|.\/|\+\+|--)$/u.test(token) && !OPERATOR_WORDS.test(token);
}

/**
 * Follows strings, comments and brackets from `start` to the end of `code`. It exists so that a
 * cell can be split without loading the compiler, which takes longer than most queries.
 */
export function scanCode(code: string, from: Scan = START, start = 0): Scan {
  const open = [...from.open];
  let { last, broken } = from;
  for (let at = start; at < code.length;) {
    const read = (pattern: RegExp) => ((pattern.lastIndex = at), pattern.exec(code)?.[0] ?? '');
    const inside = open.at(-1)?.token;
    let token: string;
    if (inside === '/*') {
      token = read(IN_COMMENT);
      if (token === '*/') open.pop();
    } else if (inside === '`') {
      token = read(IN_TEMPLATE);
      if (token === '`') open.pop();
      if (token === '${') open.push({ token, at });
      last = token === '${' ? '{' : '`';
    } else {
      token = (code[at] === '/' && !endsValue(last) && read(REGEXP)) || read(TOKEN);
      if (/^(\/\*|[([{`])$/.test(token)) open.push({ token, tag: last, at });
      else if (/^[)\]}]$/.test(token))
        broken = open.pop()?.token.at(-1) !== OPENERS[token] || broken;
      else if (/^["']$/.test(token)) broken = true;
      if (!/^(\s|\/[/*])/.test(token)) last = token;
    }
    at += token.length;
  }
  return { open, last, broken };
}

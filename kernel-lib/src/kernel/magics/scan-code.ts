/** What is still open at some point in TypeScript code. */
export interface Scan {
  /** Brackets, `${`, templates (with their tag) and a block comment, outermost first. */
  readonly open: { readonly token: string; readonly tag?: string; readonly at: number }[];
  /** The last token that is not a comment. Empty when there has been no code. */
  readonly last: string;
  /** A bracket or quote was closed wrongly, or not on its line. */
  readonly broken: boolean;
}

export const newScan = (): Scan => ({ open: [], last: '', broken: false });

const TOKEN =
  /\s+|\/\/.*|\/\*|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'|[\p{ID_Continue}$]+|\+\+|--|[^]/uy;
const IN_TEMPLATE = /\\[^]|\$\{|[^`\\$]+|[^]/y;
const IN_COMMENT = /\*\/|[^*]+|[^]/y;
// Bounded, or a line of `/[/[/[` would be read to its end at every slash.
const REGEXP = /\/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n]){0,500}\]|[^/\\[\n])+\/|/y;
const OPENERS: Readonly<Record<string, string>> = { ')': '(', ']': '[', '}': '{' };
const CONTROL_WORDS = /^(if|while|for)$/;
const OPERATOR_WORDS = /^(return|typeof|case|in|of|await|yield|void|delete|new|else|do|throw)$/;

/** True when an operator, such as `%` or `/`, could follow the token. */
export function endsValue(token: string): boolean {
  return /([\p{ID_Continue}$)\]}"'`]|.\/|\+\+|--)$/u.test(token) && !OPERATOR_WORDS.test(token);
}

/**
 * Follows strings, comments and brackets from `start` to the end of `code`. It exists so that a
 * cell can be split without loading the compiler, which takes longer than most queries. It uses
 * up `from`.
 */
export function scanCode(code: string, from = newScan(), start = 0): Scan {
  const { open } = from;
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
      const closed = /^[)\]}]$/.test(token) ? (open.pop() ?? { token: '', tag: '' }) : undefined;
      if (closed) broken ||= closed.token.at(-1) !== OPENERS[token];
      else if (/^(\/\*|[([{`])$/.test(token)) open.push({ token, tag: last, at });
      else if (/^["']$/.test(token)) broken = true;
      // After `n!` an operator follows, as after `n`, and after `if (…)` a statement.
      const asserts = token === '!' && endsValue(last) && /\S/.test(code.charAt(at - 1));
      if (token === ')' && CONTROL_WORDS.test(closed?.tag ?? '')) last = '{';
      else if (last === '.' && (OPERATOR_WORDS.test(token) || CONTROL_WORDS.test(token)))
        last = `.${token}`;
      else if (!asserts && !/^(\s|\/[/*])/.test(token)) last = token;
    }
    at += token.length;
  }
  return { open, last, broken };
}

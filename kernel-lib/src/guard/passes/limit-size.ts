import { AskbookError } from '../../protocol/index.js';
import { tokenize, type Token } from '../text/tokens.js';

const MAX_CHARACTERS = 200_000;
const MAX_BRACKET_DEPTH = 100;
const MAX_SET_OPERATIONS = 2_000;
const MAX_TREE_DEPTH = 1_000;

export interface SqlText {
  readonly sql: string;
  readonly tokens: readonly Token[];
}

/** Refuses, before any parser sees it, text that would exhaust one. */
export function limitSize(sql: string): SqlText {
  if (sql.length > MAX_CHARACTERS) {
    throw new AskbookError(
      'too-large',
      `The query has ${count(sql.length)} characters, and the limit is ${count(MAX_CHARACTERS)}.`,
      'Pass a long list of values as a parameter, or load it as a table.',
    );
  }
  // A parser written in C would stop reading at this character.
  if (sql.includes('\0')) {
    throw new AskbookError('sql-syntax', 'The query holds a NUL character.', 'Remove it.');
  }
  const tokens = tokenize(sql);
  let depth = 0;
  for (const { key } of tokens) {
    if (key === '(' || key === '[' || key === '{') depth++;
    else if (key === ')' || key === ']' || key === '}') depth--;
    if (depth > MAX_BRACKET_DEPTH) throw tooDeep(`${MAX_BRACKET_DEPTH} brackets`);
  }
  // DuckDB's tree lays these side by side, and no time limit stops it while it plans them.
  if (
    tokens.filter(({ key }) => /^(union|intersect|except)$/.test(key)).length > MAX_SET_OPERATIONS
  )
    throw tooDeep(`${count(MAX_SET_OPERATIONS)} set operations`);
  limitRepeats(tokens);
  return { sql, tokens };
}

/** `CASE x WHEN …` stands for a copy of x in each WHEN, so a short text can make a vast tree. */
function limitRepeats(tokens: readonly Token[]): void {
  const open: { start: number; subject?: number }[] = [];
  let size = 0;
  for (const { key } of tokens) {
    const innermost = open.at(-1);
    if (key === 'when' && innermost) size += innermost.subject ??= size - innermost.start;
    size++;
    if (key === 'case') open.push({ start: size });
    else if (key === 'end') open.pop();
    if (size > MAX_CHARACTERS) {
      throw new AskbookError(
        'too-large',
        `With the subject of each CASE repeated for every WHEN, the query passes the limit of ${count(MAX_CHARACTERS)} characters.`,
        'Compute the subject once, in a WITH clause.',
      );
    }
  }
}

/** Long chains of operators nest without brackets, and the later passes recurse. */
export function limitDepth(value: unknown, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth > MAX_TREE_DEPTH) throw treeTooDeep();
  for (const child of Object.values(value)) limitDepth(child, depth + 1);
}

/** A list that is flat in the tree, such as the tables of a FROM, may nest in its outline. */
export function withinStack<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof RangeError ? treeTooDeep() : error;
  }
}

export function treeTooDeep(): AskbookError {
  return tooDeep(`${count(MAX_TREE_DEPTH)} levels of its parse tree`);
}

export function tooDeep(limit: string): AskbookError {
  return new AskbookError(
    'too-large',
    `The query nests deeper than the limit of ${limit}.`,
    'Split it into steps with WITH.',
  );
}

function count(amount: number): string {
  return amount.toLocaleString('en');
}

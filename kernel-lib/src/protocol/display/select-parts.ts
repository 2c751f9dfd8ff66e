import { sqlTokens, type SqlToken } from './sql-tokens.js';

/** The text of a plain SELECT's clauses. Each item is one column of its result. */
export interface SelectParts {
  readonly items: readonly (readonly SqlToken[])[];
  readonly from: string;
  readonly where?: string | undefined;
  readonly groupBy?: string | undefined;
}

const CLAUSE = /^(select|from|where|group|having|order|limit|offset)$/;
const COMPOUND = /^(union|intersect|except|qualify|window|with)$/;
/** Subtotals, samples, and items that stand for several columns. */
const IRREGULAR = /^(rollup|cube|grouping|sample|tablesample|columns|unnest|pivot|unpivot)$/;
const DEPTH: Readonly<Record<string, number>> = {
  '(': 1,
  '[': 1,
  '{': 1,
  ')': -1,
  ']': -1,
  '}': -1,
};

export function spell(tokens: readonly SqlToken[]): string {
  return tokens
    .map(({ kind, text }) => (kind === 'comment' ? ' ' : text))
    .join('')
    .trim();
}

function wordsOf(tokens: readonly SqlToken[]): string[] {
  return tokens.map((token) => spell([token]).toLowerCase()).filter(Boolean);
}

/** Undefined for anything but one SELECT whose rows are its groups, or its source's rows. */
export function selectParts(sql: string): SelectParts | undefined {
  // These start strings that the tokens do not know.
  if (/\\'|\$\w*\$/.test(sql)) return undefined;
  const tokens = sqlTokens(sql);
  const words = wordsOf(tokens);
  if (words[0] !== 'select' || words[1] === 'distinct') return undefined;
  if (words.some((word) => IRREGULAR.test(word))) return undefined;

  const clauses = new Map<string, SqlToken[]>();
  const items: SqlToken[][] = [[]];
  let [clause, last, depth] = ['', '', 0];
  for (const token of tokens) {
    const word = spell([token]).toLowerCase();
    const outer = depth === 0 && !/^(\.|as|distinct|within)$/.test(last);
    depth += Object.hasOwn(DEPTH, word) ? (DEPTH[word] ?? 0) : 0;
    last = word || last;
    if (outer && COMPOUND.test(word)) return undefined;
    if (outer && CLAUSE.test(word)) clauses.set((clause = word), []);
    else if (clause !== 'select') clauses.get(clause)?.push(token);
    else if (outer && word === ',') items.push([]);
    else items.at(-1)?.push(token);
  }
  const [from, where, groupBy] = ['from', 'where', 'group'].map((name) => {
    const found = clauses.get(name);
    return found && spell(found);
  });
  if (!from || items.some((item) => /(^|\.)\s*\*/.test(spell(item)))) return undefined;
  return { items, from, where, groupBy: groupBy?.replace(/^by\b\s*/i, '') };
}

/** The item without the name that it gives its column. */
export function expressionOf(item: readonly SqlToken[], column: string): SqlToken[] {
  const places = [...item.keys()].filter((at) => spell(item.slice(at, at + 1)));
  const [before, name] = wordsOf(item).slice(-2);
  if (before === 'as') return item.slice(0, places.at(-2));
  const named = before !== '.' && name?.replace(/^"|"$/g, '') === column.toLowerCase();
  return item.slice(0, named ? places.at(-1) : undefined);
}

/** True for a bare sum or count, whose groups add up to the whole. */
export function isPlainTotal(expression: readonly SqlToken[]): boolean {
  const [call = '', ...words] = wordsOf(expression);
  if (!/^(sum|count)$/.test(call) || words[0] !== '(' || words[1] === 'distinct') return false;
  let depth = 0;
  const outside = words.filter((word) => {
    if (word === '(') depth++;
    return word === ')' ? --depth < 0 : depth === 0;
  });
  return outside.every((word) => word === 'filter');
}

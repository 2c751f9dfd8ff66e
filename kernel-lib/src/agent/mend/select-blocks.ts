import { tokenizeSql, unquoted, type SqlToken } from '../../guard/index.js';

const KEYWORDS = ['select', 'from', 'where', 'group', 'having', 'order', 'limit'] as const;
const SET_OPERATORS = ['union', 'intersect', 'except'];

/** A stretch of the text, with its tokens. Those of a subquery are left to its own block. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly tokens: readonly SqlToken[];
}

/** One SELECT. A clause starts at its keyword, which is not among its tokens. */
export interface Block {
  readonly clauses: Partial<Record<(typeof KEYWORDS)[number], Stretch>>;
  readonly outer?: Block;
}

/** Finds the clauses of SQL that may not bind. It only says where to edit: the guard reads the result. */
export function selectBlocks(sql: string): Block[] {
  const tokens = tokenizeSql(sql);
  const blocks: Block[] = [];
  let at = 0;
  const readQuery = (outer?: Block): void => {
    let block: Block | undefined;
    let clause: { start: number; end: number; tokens: SqlToken[] } | undefined;
    for (let depth = 0, token; (token = tokens[at]); at++) {
      if (token.key === ')' && depth-- === 0) return;
      const { key } = token;
      const keyword = depth === 0 ? KEYWORDS.find((word) => word === key) : undefined;
      if (keyword === 'select') blocks.push((block = { clauses: {}, outer }));
      if (depth === 0 && SET_OPERATORS.includes(token.key)) block = clause = undefined;
      else if (block && keyword && !(keyword === 'from' && tokens[at - 1]?.key === 'distinct')) {
        block.clauses[keyword] = clause = { start: token.start, end: token.end, tokens: [] };
        if (tokens[at + 1]?.key === 'by') at++;
      } else if (clause) {
        clause.tokens.push(token);
        clause.end = token.end;
      }
      if (token.key !== '(') continue;
      depth++;
      if (!['select', 'with'].includes(tokens[at + 1]?.key ?? '')) continue;
      at++;
      readQuery(block ?? outer);
      at--;
    }
  };
  readQuery();
  return blocks;
}

/** Cuts tokens where `isCut` holds outside parentheses. The cutting tokens are left out. */
export function cut(
  tokens: readonly SqlToken[],
  isCut: (token: SqlToken, piece: readonly SqlToken[]) => boolean,
): Stretch[] {
  const pieces: SqlToken[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    const piece = pieces.at(-1) ?? [];
    if (token.key === ')' || token.key === 'end') depth--;
    if (depth === 0 && isCut(token, piece)) pieces.push([]);
    else piece.push(token);
    if (token.key === '(' || token.key === 'case') depth++;
  }
  return pieces.filter(({ length }) => length > 0).map(stretchOf);
}

export const stretchOf = (tokens: readonly SqlToken[]): Stretch => ({
  start: tokens[0]?.start ?? 0,
  end: tokens.at(-1)?.end ?? 0,
  tokens,
});

export const itemsOf = (clause?: Stretch) => cut(clause?.tokens ?? [], ({ key }) => key === ',');

/** The parts that AND ties together. With an OR among them, there is only the whole. */
export function conjunctsOf({ tokens }: Pick<Stretch, 'tokens'>): Stretch[] {
  if (cut(tokens, ({ key }) => key === 'or').length > 1) return [stretchOf(tokens)];
  const count = (piece: readonly SqlToken[], word: string) =>
    piece.filter(({ key }) => key === word).length;
  return cut(tokens, ({ key }, it) => key === 'and' && count(it, 'between') <= count(it, 'and'));
}

/** What a string or a number says, without its quotes. */
export const textOf = ({ kind, text }: SqlToken) => (kind === 'string' ? unquoted(text) : text);

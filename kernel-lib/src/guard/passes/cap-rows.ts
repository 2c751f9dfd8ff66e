import type { Parameter } from '../../protocol/index.js';
import type { Engine, Statement } from '../engine.js';
import type { Rewrite } from '../rewrite.js';
import { tokenIndexAt, type Token } from '../text/tokens.js';

/** Makes the outermost query ask for at most `rows` rows, with the smallest edit that does it. */
export function capRows(
  statement: Statement,
  parameters: readonly Parameter[],
  rows: number,
  engine: Engine,
): Rewrite {
  const { sql, tokens, tree } = statement;
  const limit = engine.outerLimit(tree);
  // On a line of its own, so that a closing comment cannot swallow it.
  const append = (text: string) => ({ start: sql.length, end: sql.length, text: `\n${text}` });

  // The engines differ on whether a LIMIT joins an OFFSET that is inside parentheses.
  if (limit.kind === 'none' && !(limit.hasOffset && tokens.at(-1)?.key === ')')) {
    return { edits: [append(`LIMIT ${rows}`)], root: engine.expected.limited(tree, rows) };
  }
  if (limit.kind === 'parameter') {
    const value = parameters[limit.position - 1];
    const isNumber = typeof value === 'number' || typeof value === 'bigint';
    if (isNumber && value <= rows) return { edits: [] };
  }
  if (limit.kind === 'constant') {
    if (limit.rows <= rows) return { edits: [] };
    const token = limitToken(statement, limit.location);
    if (token) {
      const edit = { start: token.start, end: token.end, text: String(rows) };
      return { edits: [edit], root: engine.expected.limited(tree, rows) };
    }
  }
  const [before, after] = engine.enclosure(tree);
  return {
    edits: [{ start: 0, end: 0, text: `${before}\n` }, append(`${after}\nLIMIT ${rows}`)],
    root: engine.expected.enclosed(tree, rows),
  };
}

/** DuckDB gives no location for the ALL of LIMIT ALL. */
function limitToken(statement: Statement, location: number | undefined): Token | undefined {
  const { tokens } = statement;
  const token =
    location === undefined
      ? tokens.findLast(({ key }, index) => key === 'all' && tokens[index - 1]?.key === 'limit')
      : tokens[tokenIndexAt(statement, location)];
  return token?.kind === 'symbol' ? undefined : token;
}

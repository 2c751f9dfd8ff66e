import { groupEnd, textAt, type Token } from './tokens.js';

// PostgreSQL's quotient is a `numeric` with more digits than a double holds, so it would arrive as
// text. Multiplying makes it a double and, unlike a cast, also suits an interval.
export const TIMES_FLOAT = '* 1::float8';

const TAKES_FLOATS =
  /^(case|when|then|else|and|or|not|coalesce|nullif|greatest|least|abs|sqrt|ln|exp|power|floor|ceil(ing)?)$/;

/** For each token of a formula, whether a double may stand there. `round(x, 2)` takes none. */
export function takesFloats(tokens: readonly Token[]): boolean[] {
  let end = tokens.some(({ text }) => text === '%') ? tokens.length : 0;
  return tokens.map(({ kind }, index) => {
    const isCall = kind === 'word' && textAt(tokens, index + 1) === '(';
    const takes = index >= end;
    if (takes && isCall && !TAKES_FLOATS.test(textAt(tokens, index))) {
      end = groupEnd(tokens, index + 1);
    }
    return takes;
  });
}

/** True for a `/` whose digits may never end. Cents divided by 100 are still exact. */
export function isInexactDivision(tokens: readonly Token[], index: number): boolean {
  return textAt(tokens, index) === '/' && !/^10*(\.0*)?$/.test(textAt(tokens, index + 1));
}

export interface SqlToken {
  readonly kind: 'comment' | 'string' | 'number' | 'keyword' | 'function' | 'plain';
  readonly text: string;
}

const KEYWORD =
  /^(all|and|anti|any|as|asc|asof|between|by|case|cast|cross|desc|describe|distinct|else|end|except|exists|explain|false|fetch|filter|from|full|group|having|ilike|in|inner|intersect|interval|is|join|lateral|left|like|limit|natural|not|null|nulls|offset|on|or|order|outer|over|partition|pivot|qualify|recursive|right|select|semi|summarize|then|true|union|unpivot|using|values|when|where|window|with|within)$/i;
const TOKEN =
  /(--.*|\/\*[^]*?(?:\*\/|$))|((?:'[^']*(?:'|$))+|\$\$[^]*?(?:\$\$|$))|(\d+(?:\.\d+)?(?:e[+-]?\d+)?)|([\p{L}_][\p{L}\p{N}_$]*)|"[^"]*"?|\s+|[^]/giu;

/** Splits SQL for display. The texts, joined, are always the SQL itself. */
export function sqlTokens(sql: string): SqlToken[] {
  return Array.from(sql.matchAll(TOKEN), (match): SqlToken => {
    const [text, comment, string, number, word] = match;
    if (comment) return { kind: 'comment', text };
    if (string) return { kind: 'string', text };
    if (number) return { kind: 'number', text };
    if (word && KEYWORD.test(word) && sql[match.index - 1] !== '.')
      return { kind: 'keyword', text };
    return { kind: word && sql[match.index + text.length] === '(' ? 'function' : 'plain', text };
  });
}

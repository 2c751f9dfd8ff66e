import { splice } from '../../guard/index.js';
import type { Draft } from './draft.js';
import { conjunctsOf, textOf, type Stretch } from './select-blocks.js';

/** Takes out the conditions, and the limit, that nothing in the question accounts for. */
export function dropInvented(draft: Draft): string | undefined {
  const { sql, attempt } = draft;
  // What looks invented may be a wrong try at what was dropped.
  if (attempt.mismatches.some(({ kind, firm }) => kind === 'dropped' && firm)) return undefined;
  const isInvented = ({ tokens }: Stretch) => {
    const values = tokens
      .filter(
        ({ kind, key }) => kind === 'string' || kind === 'number' || /^(true|false)$/.test(key),
      )
      .map(textOf);
    // Beside the invented value, a test for null or a subquery may say what was asked.
    const saysMore = tokens.some(
      ({ key }, at) => key === 'is' || (key === '(' && tokens[at + 1]?.key === ')'),
    );
    return !saysMore && values.length > 0 && values.every((value) => draft.finds('value', value));
  };
  const edits = draft.scopes.flatMap(({ clauses }) =>
    (['where', 'having', 'limit'] as const).flatMap((keyword) => {
      const clause = clauses[keyword];
      if (keyword === 'limit')
        return clause && draft.finds('limit', clause.tokens.map(({ text }) => text).join())
          ? { ...clause, text: '' }
          : [];
      const all = clause ? conjunctsOf(clause) : [];
      const kept = all
        .filter((it) => !isInvented(it))
        .map(({ start, end }) => sql.slice(start, end));
      if (!clause || kept.length === all.length) return [];
      return {
        ...clause,
        text: kept.length > 0 ? `${keyword.toUpperCase()} ${kept.join(' AND ')}` : '',
      };
    }),
  );
  return splice(sql, edits);
}

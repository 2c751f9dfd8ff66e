import { mentionsOf, typedText, type Mention } from '../../grounding/index.js';
import { splice, tokenizeSql } from '../../guard/index.js';
import { quoteText, sqlName } from '../../protocol/index.js';
import { cubeTable, findCube } from '../../semantic/index.js';
import { goesAgainst } from '../direction.js';
import { keyOf } from '../reconcile/comparison.js';
import type { Draft } from './draft.js';
import { holdersOf } from './scopes.js';
import { textOf } from './select-blocks.js';

/** Writes a value of the question as it is stored: 'BOEING' for 'Boeing', 'France' for 'French'. */
export function respellValues(draft: Draft): string | undefined {
  const edits = tokenizeSql(draft.sql).flatMap((token) => {
    const text = token.kind === 'string' && !token.text.includes('%') ? textOf(token) : undefined;
    const meant = text === undefined ? [] : valuesSpelt(text, draft);
    const [stored, rival] = new Set(meant.flatMap((value) => value.stored));
    const isOther = stored !== undefined && rival === undefined && stored !== text;
    return isOther ? { ...token, text: quoteText(stored) } : [];
  });
  return splice(draft.sql, edits);
}

/** Tests the one column that holds a value, where the query looks for it in another. */
export function moveValues(draft: Draft): string | undefined {
  const { sql, scopes, schema } = draft;
  const edits = scopes.flatMap((scope) =>
    scope.references.flatMap((reference) => {
      const [, text] = /^\s*(?:=|<>|!=)\s*'([^']+)'/.exec(sql.slice(reference.end)) ?? [];
      const [value, rival] = text === undefined ? [] : valuesSpelt(text, draft);
      const cube = value && !rival ? findCube(schema.model, value.dimension.cube) : undefined;
      const [table, column] = [cube && cubeTable(cube, schema.catalog), value?.dimension.column];
      const [holder] = holdersOf(reference, scope);
      if (!value || !table || !column || !holder?.table) return [];
      if (holder.table === table && column.toLowerCase() === reference.name) return [];
      // Nothing goes to Lyon, and what leaves from there is no answer.
      const before = draft.grounding.words[value.from - 1]?.folded;
      if (draft.names(reference.name) && !draft.names(column)) return [];
      if (goesAgainst(before, column)) return [];
      const names = [table.name, column].map((name) => sqlName(name, schema.catalog));
      return { ...reference, text: names.join('.') };
    }),
  );
  return splice(sql, edits);
}

function valuesSpelt(text: string, { grounding }: Draft): Mention<'value'>[] {
  return [
    ...mentionsOf(grounding, 'value'),
    ...mentionsOf(grounding.hunches ?? { mentions: [] }, 'value'),
  ]
    .filter(({ stored }) => stored.length > 0)
    .filter((it) => [typedText(grounding, it), ...it.stored].map(keyOf).includes(keyOf(text)));
}

import { timeLimit } from '../../egress/index.js';
import { mentionsOf, spansOf, typedText, unlinkedWords } from '../../grounding/index.js';
import type { English, Grounding, Span } from '../../grounding/index.js';
import { quoteText, sqlName, sqlTableName } from '../../protocol/index.js';
import { cubeOf, cubeTable } from '../../semantic/index.js';
import type { AgentContext } from '../context.js';

const LONGEST_PHRASE = 4;
const BUDGET_MS = 1000;

export interface LookedUp {
  /** With a mention for each value that was found. */
  readonly grounding: Grounding;
  /** False if a column could not be searched. */
  readonly isSure: boolean;
}

/** Looks for a question's unexplained words in the columns that the index holds only in part. */
export async function lookUpValues(
  grounding: Grounding,
  context: AgentContext,
  english: English,
): Promise<LookedUp> {
  const { model, catalog, grounder } = context.knowledge;
  const said = (span: Span) => typedText(grounding, span).toLowerCase();
  const unlinked = unlinkedWords(grounding);
  // One everyday word is some song's title.
  const phrases = [...spansOf(grounding.words, LONGEST_PHRASE)].filter(
    (span) =>
      unlinked.some((at) => span.from <= at && at < span.to) &&
      (span.to - span.from > 1 || !english.has(said(span))),
  );
  const list = phrases.map(said).map(quoteText).join(', ');
  const named = mentionsOf(grounding, 'member').map(({ target }) => cubeOf(target));
  const signal = timeLimit(BUDGET_MS, context.signal);
  const mentions = [...grounding.mentions];
  for (const cube of phrases.length > 0 ? model.cubes : []) {
    const table = cubeTable(cube, catalog);
    for (const dimension of cube.dimensions.filter(({ type }) => type === 'string')) {
      const isWhole = grounder.values.valuesOf(dimension)?.complete ?? !named.includes(cube.name);
      if (!table || !dimension.column || isWhole) continue;
      const text = `CAST(${sqlName(dimension.column, catalog)} AS TEXT)`;
      const sql = `SELECT DISTINCT ${text} FROM ${sqlTableName(table, catalog)} WHERE lower(${text}) IN (${list})`;
      const result = await context.database.query(sql, { signal }).catch(() => undefined);
      context.signal?.throwIfAborted();
      if (!result) return { grounding: { ...grounding, mentions }, isSure: false };
      const found = result.rows.flatMap(([value]) => (typeof value === 'string' ? [value] : []));
      for (const span of phrases) {
        const stored = found.filter((value) => value.toLowerCase() === said(span));
        if (stored.length > 0) mentions.push({ kind: 'value', dimension, stored, ...span });
      }
    }
  }
  return { grounding: { ...grounding, mentions }, isSure: true };
}

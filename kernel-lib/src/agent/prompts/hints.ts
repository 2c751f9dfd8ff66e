import { fold, mentionsOf, typedText, type Grounding, type Target } from '../../grounding/index.js';
import type { PromptPart } from '../../egress/index.js';
import { quoteText } from '../../protocol/index.js';
import { definitionSql } from '../../semantic/index.js';
import { tableText } from './schema-text.js';
import { inTableTerms, type Schema } from './table-terms.js';

const MOST_DEFINITIONS = 12;
const MOST_HOLDERS = 3;

/** What the project says of one cube or member; nothing when the schema already says it all. */
export function definitionText(target: Target, schema: Schema): string | undefined {
  const notes = [target.description ?? [], target.traps.map((trap) => `Careful: ${trap}`)]
    .flat()
    .join(' ');
  if (target.kind === 'cube')
    return notes ? inTableTerms(`${target.name}: ${notes}`, schema) : undefined;
  const sql = inTableTerms(definitionSql(target, schema), schema);
  if (target.kind === 'dimension' && target.column) {
    const unit = target.unit ? ` In ${target.unit}.` : '';
    return notes || unit ? `${sql}: ${notes}${unit}` : undefined;
  }
  return target.inferred ? undefined : `${target.title} = ${sql}${notes && ` -- ${notes}`}`;
}

export function definitionHints(
  relevant: ReadonlyMap<Target, number>,
  schema: Schema,
): PromptPart[] {
  const texts = [...relevant.keys()].flatMap((target) => definitionText(target, schema) ?? []);
  // What the question names is never cut; only the loosely related is.
  const named = [...relevant].filter(
    ([target, score]) => score >= 5 && definitionText(target, schema),
  ).length;
  return texts
    .slice(0, Math.max(named, MOST_DEFINITIONS))
    .map((text) => ({ kind: 'definition', text }));
}

export function valueHints(grounding: Grounding, schema: Schema): PromptPart[] {
  const cubes = mentionsOf(grounding, 'member').map(({ target }) =>
    target.kind === 'cube' ? target.name : target.cube,
  );
  const values = mentionsOf(grounding, 'value').filter(({ stored }) => stored.length > 0);
  const lines = values.map((span) => {
    const rivals = values.filter(({ from, to }) => from === span.from && to === span.to);
    const tests = rivals
      .toSorted(
        (a, b) =>
          Number(cubes.includes(b.dimension.cube)) - Number(cubes.includes(a.dimension.cube)),
      )
      .slice(0, MOST_HOLDERS)
      .map(({ dimension, stored }) => {
        const column = inTableTerms(definitionSql(dimension, schema), schema);
        const list = stored.map(quoteText).join(', ');
        return stored.length === 1 ? `${column} = ${list}` : `${column} IN (${list})`;
      });
    return `"${typedText(grounding, span)}" is ${tests.join(' or ')}`;
  });
  return [...new Set(lines)].map((text) => ({ kind: 'values', text }));
}

export function dateHints(grounding: Grounding): PromptPart[] {
  return mentionsOf(grounding, 'period')
    .filter(
      ({ range }) =>
        range.back !== undefined ||
        !/^(\D*\d{4})+$/.test(range.phrase) ||
        /[qh]\d|quarter|half|fy|fiscal/.test(range.phrase),
    )
    .map((period) => {
      const { from, before } = period.range;
      const bounds = [from && `>= '${from}'`, before && `< '${before}'`]
        .filter(Boolean)
        .join(' and ');
      return { kind: 'question', text: `"${typedText(grounding, period)}" is dates ${bounds}` };
    });
}

/** Results bound to variables that the question names, or all of them if there is nothing else. */
export function variableHints({ question }: Grounding, { catalog }: Schema): PromptPart[] {
  const results = catalog.tables.filter(({ kind }) => kind === 'result');
  const said = fold(question).split(/[^\p{L}\p{N}_$]+/u);
  return results
    .filter(({ name }) => results.length === catalog.tables.length || said.includes(fold(name)))
    .map((table) => ({ kind: 'schema', text: tableText(table, catalog) }));
}

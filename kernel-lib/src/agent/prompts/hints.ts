import { fold, mentionsOf, typedText } from '../../grounding/index.js';
import type { Grounding, Mention, Span, Target } from '../../grounding/index.js';
import type { PromptPart } from '../../egress/index.js';
import { quoteText, type Catalog, type CatalogTable } from '../../protocol/index.js';
import {
  cubeOf,
  definitionSql,
  definitionText,
  inTableTerms,
  type Schema,
} from '../../semantic/index.js';
import { tableText } from './schema-text.js';

const MOST_DEFINITIONS = 12;
const MOST_HOLDERS = 3;

/** What `describe` has to say of the targets that bear most on a question. */
export function mostRelevant<Text>(
  relevant: ReadonlyMap<Target, number>,
  describe: (target: Target) => Text | undefined,
): Text[] {
  const described = [...relevant].flatMap(([target, score]) => {
    const text = describe(target);
    return text === undefined ? [] : [{ text, score }];
  });
  // What the question names is never cut; only the loosely related is.
  const named = described.filter(({ score }) => score >= 5).length;
  return described.slice(0, Math.max(named, MOST_DEFINITIONS)).map(({ text }) => text);
}

export function definitionHints(
  relevant: ReadonlyMap<Target, number>,
  schema: Schema,
): PromptPart[] {
  const texts = mostRelevant(relevant, (target) => definitionText(target, schema));
  return texts.map((text) => ({ kind: 'definition', text }));
}

/** The dimensions that hold a span's words, those of the cubes that the question names first. */
export function bestHolders(grounding: Grounding, span: Span): Mention<'value'>[] {
  const cubes = mentionsOf(grounding, 'member').map(({ target }) => cubeOf(target));
  const isNamed = ({ dimension }: Mention<'value'>) => Number(cubes.includes(dimension.cube));
  return mentionsOf(grounding, 'value')
    .filter(({ from, to, stored }) => from === span.from && to === span.to && stored.length > 0)
    .toSorted((a, b) => isNamed(b) - isNamed(a))
    .slice(0, MOST_HOLDERS);
}

export function valueHints(grounding: Grounding, schema: Schema): PromptPart[] {
  const values = mentionsOf(grounding, 'value').filter(({ stored }) => stored.length > 0);
  const lines = values.map((span) => {
    const tests = bestHolders(grounding, span).map(({ dimension, stored }) => {
      const column = inTableTerms(definitionSql(dimension, schema), schema);
      const list = stored.map(quoteText).join(', ');
      return stored.length === 1 ? `${column} = ${list}` : `${column} IN (${list})`;
    });
    return `"${typedText(grounding, span)}" is ${tests.join(' or ')}`;
  });
  return [...new Set(lines)].map((text) => ({ kind: 'values', text }));
}

/** The periods whose days a model cannot tell from their words. */
export function periodsToSpell(grounding: Grounding): Mention<'period'>[] {
  return mentionsOf(grounding, 'period').filter(
    ({ range }) =>
      range.back !== undefined ||
      !/^(\D*\d{4})+$/.test(range.phrase) ||
      /[qh]\d|quarter|half|fy|fiscal/.test(range.phrase),
  );
}

export function dateHints(grounding: Grounding): PromptPart[] {
  return periodsToSpell(grounding).map((period) => {
    const { from, before } = period.range;
    const bounds = [from && `>= '${from}'`, before && `< '${before}'`]
      .filter(Boolean)
      .join(' and ');
    return { kind: 'values', text: `"${typedText(grounding, period)}" is dates ${bounds}` };
  });
}

/** Results bound to variables that the question names, or all of them if there is nothing else. */
export function namedVariables({ question }: Grounding, catalog: Catalog): CatalogTable[] {
  const results = catalog.tables.filter(({ kind }) => kind === 'result');
  const said = fold(question).split(/[^\p{L}\p{N}_$]+/u);
  return results.filter(
    ({ name }) => results.length === catalog.tables.length || said.includes(fold(name)),
  );
}

export function variableHints(grounding: Grounding, { catalog }: Schema): PromptPart[] {
  return namedVariables(grounding, catalog).map((table) => ({
    kind: 'schema',
    text: tableText(table, catalog),
  }));
}

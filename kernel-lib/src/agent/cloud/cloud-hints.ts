import { joined, worded, type Cleared } from '../../egress/index.js';
import { mentionsOf, type Grounding, type Target } from '../../grounding/index.js';
import { bestHolders, mostRelevant, namedVariables, periodsToSpell } from '../prompts/hints.js';
import { tableText } from '../prompts/schema-text.js';
import type { Cloud } from './cloud-tier.js';
import { textSpan } from './public-question.js';

/** The hints that a local model gets, with a placeholder wherever they hold anything of the data's. */
export function cloudHints(
  cloud: Cloud,
  whole: Grounding,
  relevant: ReadonlyMap<Target, number>,
): Cleared[] {
  const { disclosure } = cloud;
  const { catalog } = disclosure.schema;
  const hints = [
    ...namedVariables(whole, catalog).map((table) => disclosure.tables(tableText(table, catalog))),
    ...standInHints(cloud, whole),
    ...mostRelevant(relevant, (target) => disclosure.definition(target)),
    ...valueHints(cloud),
    ...dateHints(cloud),
  ];
  return [...new Map(hints.map((hint) => [hint.text, hint])).values()];
}

/** Tells which of a variable's unnamed columns the question's own words mean. */
function standInHints({ disclosure, question }: Cloud, whole: Grounding): Cleared[] {
  const escaped = (name: string) => name.replace(/[^\p{L}\p{N}]/gu, '.');
  return namedVariables(whole, disclosure.schema.whole.catalog)
    .flatMap(({ columns }) => columns)
    .filter(({ name }) => disclosure.schema.standIns.has(name.toLowerCase()))
    .flatMap(({ name }) => {
      const said = new RegExp(`(?<!\\w)${escaped(name)}(?!\\w)`, 'iu').exec(whole.question);
      if (!said) return [];
      const words = question.excerpt({ start: said.index, end: said.index + said[0].length });
      return worded`"${words}" is the column "${disclosure.placeholder({ kind: 'column', values: [name] })}"`;
    });
}

function valueHints({ disclosure, question }: Cloud): Cleared[] {
  const { grounding } = question;
  return mentionsOf(grounding, 'value').map((span) => {
    const tests = bestHolders(grounding, span).map(({ dimension, stored }) => {
      const value = disclosure.placeholder({ kind: 'value', values: stored });
      return worded`${disclosure.expression(dimension)} = '${value}'`;
    });
    return worded`"${question.excerpt(textSpan(grounding, span))}" is ${joined(tests, worded` or `)}`;
  });
}

/** A bound can come from the data: "March" is its last March. */
function dateHints({ disclosure, question }: Cloud): Cleared[] {
  const day = (date: string) => disclosure.placeholder({ kind: 'date', values: [date] });
  return periodsToSpell(question.grounding).map((period) => {
    const { from, before } = period.range;
    const bounds = [
      ...(from ? [worded`>= '${day(from)}'`] : []),
      ...(before ? [worded`< '${day(before)}'`] : []),
    ];
    const words = question.excerpt(textSpan(question.grounding, period));
    return worded`"${words}" is dates ${joined(bounds, worded` and `)}`;
  });
}

import { typedText, type Grounding, type Mention, type Target } from '../../grounding/index.js';
import { createAnswer, type Answer } from '../../protocol/index.js';
import { definitionSql } from '../../semantic/index.js';
import type { Knowledge } from '../context.js';
import { storedValues } from './stored-values.js';

const MOST_TERMS = 4;

/** What the project says of a term. `terms` are all the things that its words could name. */
export function definitionAnswer(
  terms: readonly Mention<'member' | 'value'>[],
  grounding: Grounding,
  knowledge: Knowledge,
): Answer {
  const members = terms.flatMap((term) => (term.kind === 'member' ? [term.target] : []));
  const defined = members.filter(({ inferred }) => !inferred);
  const targets = [...new Set(defined.length > 0 ? defined : members)].slice(0, MOST_TERMS);
  const values = terms.flatMap((term) =>
    term.kind === 'value' && targets.length === 0 ? [term] : [],
  );
  const [first] = terms;
  const isGeneral = targets.every(({ description }) => description === undefined);
  const maySearch = first && isGeneral && storedValues(grounding).length === 0;
  const offer = maySearch
    ? [`For its general meaning, ask: search the web for what ${typedText(grounding, first)} means`]
    : [];
  return createAnswer({
    text: [
      ...targets.map(aboutTarget),
      ...values.slice(0, MOST_TERMS).map(aboutValue),
      ...offer,
    ].join('\n'),
    reading: targets.flatMap((target) =>
      target.kind === 'cube'
        ? []
        : { label: target.title, value: definitionSql(target, knowledge) },
    ),
    notices: [
      ...targets.flatMap(({ title, traps }) => traps.map((trap) => `${title}: ${trap}`)),
      ...values.flatMap(({ dimension, stored }) =>
        dimension.traps.filter((trap) => stored.some((value) => trap.includes(value))),
      ),
    ],
  });
}

function aboutTarget(target: Target): string {
  const { title, description, inferred } = target;
  if (description !== undefined) return `${title}: ${description}`;
  const what = target.kind === 'cube' ? 'a table' : `a ${target.kind} of ${target.cube}`;
  return inferred
    ? `${title} is ${what} that Askbook inferred from the data. No person has defined it.`
    : `${title} is ${what}. The project gives it no description.`;
}

function aboutValue({ stored, dimension: { title, description } }: Mention<'value'>): string {
  const are = stored.length > 1 ? 'are values' : 'is a value';
  return `${stored.join(' and ')} ${are} of ${title} in this data.${description ? ` ${title}: ${description}` : ''}`;
}

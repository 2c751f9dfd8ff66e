import { mentionsOf, rankByRelevance, targetOf, typedText } from '../grounding/index.js';
import { unlinkedWords, type Grounding } from '../grounding/index.js';
import { groupBy, problemAnswer, type Answer, type Problem } from '../protocol/index.js';
import { cubeOf, type SemanticModel } from '../semantic/index.js';
import type { Inquiry } from './inquiry.js';
import { splitAmount } from './split-amount.js';
import { suggestQuestions } from './suggestions.js';

/** Says how far the rules got with a question that needs a model, when there is none. */
export function withoutModel(
  { grounding, obstacle, context, earlier }: Inquiry,
  problem: Problem,
): Answer {
  const { model } = context.knowledge;
  const guessed = grounding.hunches?.mentions ?? [];
  const mentions = [...grounding.mentions, ...guessed];
  const unknown = unlinkedWords({ ...grounding, mentions }).map(
    (from) => `“${typedText(grounding, { from, to: from + 1 })}”`,
  );
  const words = unknown.slice(0, 5).join(', ');
  const choices = suggestQuestions(model);
  const split = unknown.length === 0 && !obstacle && splitAmountAsked(grounding, model);
  if (split) return problemAnswer(split, { choices });
  const touchesData =
    earlier !== undefined ||
    guessed.some(({ kind }) => kind === 'member') ||
    rankByRelevance(grounding, model).size > 0;
  const why = obstacle
    ? obstacle.cause
    : unknown.length === 0
      ? 'This wording is beyond the rules.'
      : touchesData
        ? `No name, synonym or value in this data matches ${words} exactly.`
        : `What you ask about is not in this data, as far as its names tell: nothing matches ${words}.`;
  const cause = `${why} A language model may be able to read it. ${problem.cause}`;
  return problemAnswer({ ...problem, cause }, { choices });
}

/** Where some words can only mean the parts of what a defined amount is kept for. */
function splitAmountAsked(grounding: Grounding, model: SemanticModel): Problem | undefined {
  const named = mentionsOf(grounding, 'member', 'value');
  const [amount, rival] = new Set(
    named.map(targetOf).filter((target) => target.kind === 'measure' && !target.inferred),
  );
  if (amount?.kind !== 'measure' || rival) return undefined;
  return [...groupBy(named, ({ from }) => from).values()]
    .map((senses) => senses.map((sense) => splitAmount(amount, cubeOf(targetOf(sense)), model)))
    .find((problems) => problems.every(Boolean))?.[0];
}

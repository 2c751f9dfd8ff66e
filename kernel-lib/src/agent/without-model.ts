import { rankByRelevance, typedText, unlinkedWords } from '../grounding/index.js';
import { problemAnswer, type Answer, type Problem } from '../protocol/index.js';
import type { Inquiry } from './inquiry.js';
import { suggestQuestions } from './suggestions.js';

/** Says how far the rules got with a question that needs a model, when there is none. */
export function withoutModel(
  { grounding, obstacle, context, earlier }: Inquiry,
  problem: Problem,
): Answer {
  const unknown = unlinkedWords(grounding).map(
    (from) => `“${typedText(grounding, { from, to: from + 1 })}”`,
  );
  const words = unknown.slice(0, 5).join(', ');
  const choices = suggestQuestions(context.knowledge.model);
  const touchesData =
    earlier !== undefined || rankByRelevance(grounding, context.knowledge.model).size > 0;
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

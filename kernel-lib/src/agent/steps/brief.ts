import { foldedWords } from '../../grounding/index.js';
import { createAnswer, problemAnswer } from '../../protocol/index.js';
import { declinable } from '../analyses/declined.js';
import { amendedAnalysis, readAnalysis } from '../analyses/follow.js';
import { ANALYSES } from '../analyses/registry.js';
import type { Inquiry } from '../inquiry.js';
import { resolve } from '../resolver/resolve.js';
import { beyondRows } from '../role-rules.js';
import type { Transition } from '../state.js';

/** Finds the typed analysis that the words ask for, if they ask for one. */
export const brief = declinable(async (inquiry) => {
  const { earlier, grounding, context } = inquiry;
  const said = foldedWords(inquiry.question).join(' ');
  const cued = Object.keys(ANALYSES).filter((kind) => ANALYSES[kind]?.cue.test(said));
  const candidate = await readAnalysis(
    context.analysis ? [context.analysis] : cued,
    grounding,
    inquiry,
  );
  // As a follow-up it has another pin.
  if (candidate) return { next: inquiry.earlier === earlier ? 'analyse' : 'recall', candidate };
  const unseen = context.analysis && beyondRows(inquiry);
  if (unseen) return inquiry.finish(unseen);
  if (context.analysis) return unreadable(context.analysis, inquiry);
  return earlier?.analysis ? await followAnalysis(inquiry) : { next: 'resolve' };
});

/** A model would be shown only one of the analysis's queries, and answer something else. */
async function followAnalysis(inquiry: Inquiry): Promise<Transition> {
  const { grounding, context } = inquiry;
  const candidate = await amendedAnalysis(inquiry);
  if (candidate) return { next: 'analyse', candidate };
  const text =
    'After an analysis, a follow-up can change one value, the period or the metric. Ask the whole question.';
  const standsAlone = resolve(grounding, context.knowledge.model).kind === 'resolved';
  const choices = standsAlone ? [grounding.question.trim()] : undefined;
  return inquiry.finish(createAnswer({ status: 'clarify', text, choices }));
}

function unreadable(kind: string, inquiry: Inquiry): Transition {
  return inquiry.finish(
    problemAnswer({
      code: 'usage',
      cause: `Not every word of “${inquiry.question}” could be matched to this data.`,
      remedy: `Name a metric that %metrics lists, as in “${ANALYSES[kind]?.example ?? ''}”.`,
    }),
  );
}

import { stepBackIn, withKeysNamed, type Grounding } from '../../grounding/index.js';
import { isSimple } from '../../semantic/index.js';
import type { Inquiry } from '../inquiry.js';
import { declineReading } from '../resolver/decline.js';
import { resolve } from '../resolver/resolve.js';
import { anchorPeriods } from '../steps/ground.js';
import type { Wording } from './analysis.js';
import { Declined } from './declined.js';

export function wordingOf(inquiry: Inquiry, grounding: Grounding): Wording {
  const { context } = inquiry;
  const { model, grounder } = context.knowledge;
  const latest = context.turns.at(-1);
  return {
    question: grounding.question,
    grounding,
    context,
    latest,
    followUp() {
      inquiry.isFollowUp = true;
      inquiry.earlier = latest;
    },
    async resolve(words) {
      const typed = await grounder.ground(words, context);
      const named = withKeysNamed(typed, model);
      const grounded = named === typed.question ? typed : await grounder.ground(named, context);
      const left = await anchorPeriods(grounded, inquiry);
      const resolution = resolve(withPlainColumns(left), model);
      // A choice has to be the whole question, or choosing it would drop the analysis.
      const whole = (choice: string) =>
        grounding.question.includes(words)
          ? grounding.question.replace(words, () => choice)
          : `${choice} (${grounding.question})`;
      const declined = declineReading(resolution, model, whole);
      if (declined) throw new Declined(declined);
      if (resolution.kind !== 'resolved') return undefined;
      const { query: plan, request } = resolution.reading;
      // An analysis takes its metric and its filters apart.
      if (!isSimple(plan)) return undefined;
      const against = request.against?.range;
      const isNamed = against && !stepBackIn(against.phrase);
      const ranges = [request.period?.range ?? [], isNamed ? against : []].flat();
      return { plan, request, ranges };
    },
  };
}

/** To an analysis, a bare "latency" is the column, and not the project's median of it. */
function withPlainColumns(grounding: Grounding): Grounding {
  const { hunches } = grounding;
  if (!hunches) return grounding;
  const mentions = hunches.mentions.filter((it) => it.kind !== 'member' || !it.isUsual);
  return { ...grounding, hunches: { ...hunches, mentions } };
}

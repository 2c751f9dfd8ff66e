import { z } from 'zod';
import { EndpointFault } from '../../egress/index.js';
import { mentionsOf, rankByRelevance, type Grounding } from '../../grounding/index.js';
import { parseJson } from '../../protocol/index.js';
import type { MetricQuery } from '../../semantic/index.js';
import { planInCloud } from '../cloud/cloud-plan.js';
import type { Inquiry } from '../inquiry.js';
import { planForm, PLAN_TOKENS, type FilledForm } from '../prompts/plan-prompt.js';
import { Comparison } from '../reconcile/comparison.js';
import { planFacts } from '../reconcile/plan-facts.js';
import { reconcile } from '../reconcile/reconcile.js';
import { withoutSql } from '../role-rules.js';
import { splitAmountIn } from '../split-amount.js';
import type { Step } from '../state.js';
import { isInPart } from '../supervisor/part.js';
import { compiled } from './resolve.js';

/** Has a model choose among the linked members. Any mismatch at all sends the question on. */
export const plan: Step = async (inquiry) => {
  const { grounding, earlier } = inquiry;
  const onward = { next: 'generate' } as const;
  const isBeyondForm =
    mentionsOf(grounding, 'share', 'running', 'rolling', 'previous', 'ordinal', 'quoted').length >
    0;
  const isRefused = withoutSql(inquiry)?.code === 'not-permitted';
  const filled = earlier || isBeyondForm || isRefused ? undefined : await fillForm(inquiry);
  if (!filled) return onward;
  const { query, period } = filled;
  if (splitAmountIn(query, inquiry.context.knowledge.model)) return onward;
  const both = beside(grounding, query, inquiry);
  if (reconcile(both).length > 0 || both.unexplained.length > 0) return onward;
  return compiled(inquiry, query, { prompt: 'plan', period }) ?? onward;
};

const beside = (grounding: Grounding, query: MetricQuery, { context }: Inquiry) =>
  new Comparison(grounding, planFacts(query, context.knowledge.model), new Map());

async function fillForm(inquiry: Inquiry): Promise<FilledForm | undefined> {
  const { grounding, context, tier } = inquiry;
  const { model: semantics } = context.knowledge;
  const relevant = [...rankByRelevance(grounding, semantics).keys()];
  const form = planForm(
    grounding,
    relevant.filter((target) => isInPart(target, inquiry.crew)),
    semantics,
  );
  if (!form) return undefined;
  const cloud = await tier.open();
  if (cloud) {
    const filled = await planInCloud(inquiry, cloud);
    if (!(filled instanceof EndpointFault)) return filled;
    tier.leave(filled);
  }
  // A form that cannot pass costs seconds, and takes the schema's place in the model's cache.
  if (beside(grounding, form.withEveryChoice, inquiry).unexplained.length > 0) return undefined;
  const { model } = await tier.openLocal();
  if (!model) return undefined;

  inquiry.step('Choosing among your definitions');
  inquiry.usedModel = model;
  const reply = await model.reply({
    messages: form.messages,
    schema: z.toJSONSchema(form.schema, { target: 'draft-7' }),
    maxTokens: PLAN_TOKENS,
    signal: context.signal,
  });
  return form.read(parseJson(reply.text));
}

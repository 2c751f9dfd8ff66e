import { z } from 'zod';
import { mentionsOf, rankByRelevance } from '../../grounding/index.js';
import { planForm } from '../prompts/plan-prompt.js';
import { Comparison } from '../reconcile/comparison.js';
import { planFacts } from '../reconcile/plan-facts.js';
import { reconcile } from '../reconcile/reconcile.js';
import type { Step } from '../state.js';
import { compiled } from './resolve.js';

/** Has a model choose among the linked members. Any mismatch at all sends the question on. */
export const plan: Step = async (inquiry) => {
  const { grounding, earlier, context } = inquiry;
  const { model: semantics } = context.knowledge;
  const onward = { next: 'generate' } as const;
  const isBeyondForm =
    mentionsOf(grounding, 'share', 'running', 'rolling', 'previous', 'ordinal', 'quoted').length >
    0;
  const form =
    earlier || isBeyondForm
      ? undefined
      : planForm(grounding, [...rankByRelevance(grounding, semantics).keys()], semantics);
  const model = form && (await inquiry.openModel()).model;
  if (!form || !model) return onward;

  inquiry.step('Choosing among your definitions');
  inquiry.usedModel = model;
  const schema = z.toJSONSchema(form.schema, { target: 'draft-7' });
  const reply = await model.reply({
    messages: form.messages,
    schema,
    maxTokens: 300,
    signal: context.signal,
  });
  const filled = form.schema.safeParse(parseJson(reply.text));
  if (!filled.success) return onward;
  const query = form.toPlan(filled.data);
  const both = new Comparison(grounding, planFacts(query, semantics), new Map());
  if (reconcile(both).length > 0 || both.unexplained.length > 0) return onward;
  return compiled(inquiry, query, { prompt: 'plan', period: form.period }) ?? onward;
};

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

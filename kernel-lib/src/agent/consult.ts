import { z } from 'zod';
import { EndpointFault, worded, type Cleared } from '../egress/index.js';
import { AskbookError } from '../protocol/index.js';
import type { Cloud } from './cloud/cloud-tier.js';
import type { Inquiry } from './inquiry.js';

/** A short judgement about the question's words. No row or finding has a part in it. */
interface Consultation {
  readonly label: string;
  readonly task: Cleared;
  readonly maxTokens: number;
  readonly local: { readonly brief: string; readonly schema: z.ZodType };
  cloud(cloud: Cloud): { readonly brief: Cleared; readonly schema: Cleared };
}

interface Advice {
  readonly text: string;
  /** Set if the cloud model gave it, in which case it may hold placeholders. */
  readonly cloud?: Cloud;
}

/** Asks for structured output, and then without. Nothing if no model replies: the caller has a default. */
export async function consult(inquiry: Inquiry, asked: Consultation): Promise<Advice | undefined> {
  const cloud = await inquiry.tier.open();
  return (cloud && (await inCloud(inquiry, asked, cloud))) ?? locally(inquiry, asked);
}

async function inCloud({ tier }: Inquiry, asked: Consultation, cloud: Cloud) {
  const { label, task, maxTokens } = asked;
  const { brief, schema } = asked.cloud(cloud);
  const messages = [
    { role: 'system', parts: [task, brief] },
    { role: 'user', parts: [worded`Question: ${cloud.question.whole}`] },
  ] as const;
  let reply = await tier.ask(cloud, label, { messages, maxTokens, schema });
  if (reply instanceof EndpointFault && reply.kind === 'bad-request')
    reply = await tier.ask(cloud, label, { messages, maxTokens });
  if (!(reply instanceof EndpointFault)) return { text: reply.text, cloud };
  tier.leave(reply);
  return undefined;
}

async function locally(inquiry: Inquiry, { label, task, maxTokens, local }: Consultation) {
  const { model } = await inquiry.tier.openLocal();
  if (!model) return undefined;
  inquiry.step(label);
  const messages = [
    { role: 'system', parts: [{ kind: 'instruction', text: `${task.text}\n${local.brief}` }] },
    { role: 'user', parts: [{ kind: 'question', text: `Question: ${inquiry.question}` }] },
  ] as const;
  const { signal } = inquiry.context;
  for (const schema of [z.toJSONSchema(local.schema, { target: 'draft-7' }), undefined]) {
    try {
      const { text } = await model.reply({ messages, maxTokens, schema, signal });
      inquiry.usedModel = model;
      return { text };
    } catch (error) {
      if (!(error instanceof AskbookError)) throw error;
    }
  }
  return undefined;
}

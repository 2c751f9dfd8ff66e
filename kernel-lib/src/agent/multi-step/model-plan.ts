import { z } from 'zod';
import { worded } from '../../egress/index.js';
import { parseJson } from '../../protocol/index.js';
import type { Cloud } from '../cloud/cloud-tier.js';
import { consult } from '../consult.js';
import type { Inquiry } from '../inquiry.js';
import { isFaithful } from './faithful.js';
import { MOST_STEPS, type Leg } from './itinerary.js';
import { linkLegs } from './link-legs.js';

const planSchema = z.strictObject({ steps: z.array(z.string()).min(1).max(MOST_STEPS) });
const CLOUD_SCHEMA = worded`{"type":"object","properties":{"steps":{"type":"array","items":{"type":"string"}}},"required":["steps"],"additionalProperties":false}`;
const TASK = worded`Split the question into the separate questions that it asks, at most four, in order. Copy its words, and add or drop none. Keep words such as "its". If one table answers it, give it as the only step.`;
const EXAMPLES = worded`Question: the busiest airport in May along with its worst routes
{"steps":["the busiest airport in May","its worst routes"]}
Question: flights and delays by airline
{"steps":["flights and delays by airline"]}`;
const PLAN_TOKENS = 200;

/** The steps that a model sees in the question, if they say just what it says. One step is no split. */
export async function planByModel(inquiry: Inquiry): Promise<readonly Leg[] | undefined> {
  const { context, grounding } = inquiry;
  if (inquiry.isPlanned || !maySplit(inquiry)) return undefined;
  inquiry.isPlanned = true;
  const reply = await consult(inquiry, {
    label: 'Planning the steps',
    task: TASK,
    maxTokens: PLAN_TOKENS,
    local: { brief: EXAMPLES.text, schema: planSchema },
    cloud: () => ({ brief: EXAMPLES, schema: CLOUD_SCHEMA }),
  });
  const steps = planSchema.safeParse(parseJson(reply?.text ?? '')).data?.steps;
  if (!steps) return undefined;
  if (steps.length === 1) return [{ question: inquiry.question }];
  const pieces = steps.map((step) =>
    asTyped(step, inquiry.question, reply?.cloud)
      .replace(/[\s?.]+$/, '')
      .trim(),
  );
  const read = [];
  for (const piece of pieces) read.push(await context.knowledge.grounder.ground(piece, context));
  if (!isFaithful(grounding, read)) return undefined;
  return (await linkLegs(pieces, inquiry)).map(({ leg }) => leg);
}

/** A step is never split again, and a follow-up or a request for one way of answering is one question. */
export function maySplit({ context, earlier }: Inquiry): boolean {
  return !(context.partOf ?? earlier ?? context.analysis) && !context.generate;
}

/** Puts the asker's words back where the cloud model saw placeholders. */
function asTyped(step: string, question: string, cloud: Cloud | undefined): string {
  return (cloud?.question.masked ?? []).reduce(
    (text, span) =>
      text.replaceAll(cloud?.question.excerpt(span).text ?? '', () =>
        question.slice(span.start, span.end),
      ),
    step,
  );
}

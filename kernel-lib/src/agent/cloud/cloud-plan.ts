import {
  EndpointFault,
  formSchema,
  worded,
  type Cleared,
  type FormField,
} from '../../egress/index.js';
import { rankByRelevance } from '../../grounding/index.js';
import { parseJson } from '../../protocol/index.js';
import type { Inquiry } from '../inquiry.js';
import { planForm, PLAN_TOKENS, type FilledForm } from '../prompts/plan-prompt.js';
import { isInPart } from '../supervisor/part.js';
import type { Cloud } from './cloud-tier.js';

const FIELDS = {
  metrics: { name: worded`metrics`, takes: 'any' },
  groupBy: { name: worded`groupBy`, takes: 'any' },
  filters: { name: worded`filters`, takes: 'any' },
  rows: { name: worded`rows`, takes: 'one' },
} as const;
const SORT: FormField = {
  name: worded`sort`,
  takes: 'one',
  options: [worded`none`, worded`highest first`, worded`lowest first`],
};
const TASK = worded`Fill in the JSON form for the question. Choose only what the question asks for. Dates are handled elsewhere. Names in double braces stand for values that you are not shown.`;

/** Has the cloud model fill in the form, whose choices hold placeholders where they would hold values. */
export async function planInCloud(
  inquiry: Inquiry,
  cloud: Cloud,
): Promise<FilledForm | EndpointFault | undefined> {
  const { disclosure, question } = cloud;
  const { schema } = disclosure;
  const relevant = [...rankByRelevance(question.grounding, schema.model).keys()];
  const form = planForm(
    question.grounding,
    relevant.filter((target) => !schema.hides(target) && isInPart(target, inquiry.crew)),
    schema.whole.model,
    (values) => disclosure.placeholder({ kind: 'value', values }).text,
  );
  if (!form) return undefined;

  const meant = new Map<string, string>();
  const label = (choice: string): Cleared => {
    const cleared = disclosure.label(choice);
    meant.set(cleared.text, choice);
    return cleared;
  };
  const fields = Object.entries(FIELDS)
    .map(([key, field]) => ({
      ...field,
      options: form.choices[key as keyof typeof FIELDS].map(label),
    }))
    .filter(({ options }) => options.length > 0);
  const shape = formSchema([...fields, SORT]);
  const reply = await inquiry.tier.ask(cloud, 'Choosing among your definitions', {
    messages: [
      { role: 'system', parts: [TASK] },
      { role: 'user', parts: [worded`Form: ${shape}`, worded`Question: ${question.whole}`] },
    ],
    schema: shape,
    maxTokens: PLAN_TOKENS,
  });
  // A model that cannot keep to a form may still write SQL.
  if (reply instanceof EndpointFault) return reply.kind === 'bad-request' ? undefined : reply;
  const filled = parseJson(reply.text, (_, value) =>
    typeof value === 'string' ? (meant.get(value) ?? value) : value,
  );
  return form.read(Object.assign({ groupBy: [], filters: [] }, filled));
}

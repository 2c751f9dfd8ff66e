import { z } from 'zod';
import { formSchema, joined, worded } from '../../egress/index.js';
import { foldedWords } from '../../grounding/index.js';
import { parseJson } from '../../protocol/index.js';
import type { Cloud } from '../cloud/cloud-tier.js';
import { consult } from '../consult.js';
import type { Inquiry } from '../inquiry.js';
import type { Specialist } from './team.js';

const OTHERS = ['BOTH', 'CLARIFY'] as const;
type Label = Specialist | (typeof OTHERS)[number];

const TASK = worded`Choose the one specialist who should answer the question. Only if it asks two separate things of two specialists, choose BOTH. Only if it does not say what it wants to know, choose CLARIFY. Reply as {"label": "…"}.`;
const LABEL_TOKENS = 40;
/** A project's own names and words may hold values, so a cloud model is given these. */
const STAND_INS = [
  ...[worded`ALFA`, worded`BRAVO`, worded`CHARLIE`, worded`DELTA`, worded`ECHO`, worded`FOXTROT`],
  ...[worded`GOLF`, worded`HOTEL`, worded`INDIA`, worded`JULIETT`, worded`KILO`, worded`LIMA`],
];

/** By a model's structured reply or, failing that, its raw text. Nothing if neither has a label. */
export async function askForLabel(
  inquiry: Inquiry,
  able: readonly Specialist[],
): Promise<Label | undefined> {
  const names = able.map(({ name }) => name);
  const roster = able.map(({ name, focus }) => `${name}: ${focus}`).join('\n');
  const reply = await consult(inquiry, {
    label: 'Choosing a specialist',
    maxTokens: LABEL_TOKENS,
    task: TASK,
    local: { brief: roster, schema: labelSchema(names) },
    cloud: (cloud) => inCloudTerms(able, cloud),
  });
  if (!reply) return undefined;
  const offered = reply.cloud ? STAND_INS.slice(0, able.length).map(({ text }) => text) : names;
  const label = readLabel(reply.text, offered);
  return OTHERS.find((other) => other === label) ?? able[offered.indexOf(label ?? '')];
}

const labelSchema = (names: readonly string[]) =>
  z.strictObject({ label: z.enum([...names, ...OTHERS]) });

/** Raw text counts only if it names one label. "Both" and "clarify" are common words, so a name wins. */
function readLabel(text: string, names: readonly string[]): string | undefined {
  const structured = labelSchema(names).safeParse(parseJson(text));
  if (structured.success) return structured.data.label;
  const spaced = (words: string) => ` ${foldedWords(words).join(' ')} `;
  const among = (labels: readonly string[]) =>
    labels.filter((label) => spaced(text).includes(spaced(label)));
  const named = among(names);
  const found = named.length === 1 && !/\b(BOTH|CLARIFY)\b/.test(text) ? named : among(OTHERS);
  return found.length === 1 ? found[0] : undefined;
}

function inCloudTerms(able: readonly Specialist[], { disclosure }: Cloud) {
  const { schema } = disclosure;
  const titles = ({ cubes }: Specialist) =>
    schema.model.cubes
      .filter(({ name }) => cubes.includes(name))
      .flatMap((cube) => [cube, ...cube.measures.slice(0, 6)])
      .filter((target) => !schema.hides(target))
      .map(({ title }) => disclosure.label(title));
  const labels = STAND_INS.slice(0, able.length);
  const lines = able.map(
    (one, at) => worded`${labels[at] ?? worded``}: ${joined(titles(one), worded`, `)}`,
  );
  const options = [...labels, worded`BOTH`, worded`CLARIFY`];
  return {
    brief: joined(lines, worded`\n`),
    schema: formSchema([{ name: worded`label`, takes: 'one', options }]),
  };
}

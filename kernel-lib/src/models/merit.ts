import { totalmem } from 'node:os';

/** What is known of a chat model, wherever it runs. */
export interface ModelFacts {
  readonly name: string;
  readonly bytes: number;
  readonly parameters: number;
  readonly trainedContext: number;
}

/** What a name says about writing SQL, in doublings of size. Every match counts. */
const TRAITS: readonly (readonly [RegExp, number])[] = [
  [/qwen-?[3-9]|gemma-?[4-9]|gpt-oss|devstral/, 1.5],
  [/qwen-?2\.5|phi-?4|codestral/, 1],
  [/gemma-?3|llama-?3|granite|mistral-?small|ministral/, 0.5],
  [/coder/, 0.5],
  [/llama-?2|tinyllama|vicuna|orca/, -1.5],
  // These think aloud whatever they are told, or were trained for pictures.
  [/-r1|qwq|thinking|reasoning|llava|moondream|ocr|vision|vl\b/, -3],
];

/** Whether Askbook would choose it unasked: large enough, and tuned to follow instructions. */
export function isSuitable({ name, parameters, trainedContext }: ModelFacts): boolean {
  return parameters >= 1e9 && trainedContext >= 4096 && !/[-:_](base|text)\b|guard/i.test(name);
}

export const isSmall = ({ parameters }: ModelFacts): boolean => parameters > 0 && parameters < 3e9;

function merit(model: ModelFacts, memoryBytes: number): number {
  const name = model.name.toLowerCase();
  const traits = TRAITS.reduce((sum, [trait, worth]) => sum + (trait.test(name) ? worth : 0), 0);
  const size = Math.log2(Math.max(model.parameters, 1));
  // A model that crowds the memory answers from disk, so of those the smallest is best.
  const fits = model.bytes < memoryBytes * 0.7;
  return (isSuitable(model) ? 1000 : 0) + (fits ? size + traits : -size);
}

/** Best first. */
export function byMerit<T extends ModelFacts>(models: readonly T[], memoryBytes = totalmem()): T[] {
  return models.toSorted(
    (a, b) => merit(b, memoryBytes) - merit(a, memoryBytes) || a.name.localeCompare(b.name),
  );
}

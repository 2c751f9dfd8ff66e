import { mentionsOf, type Grounding, type Span } from '../../grounding/index.js';

const PRONOUN = /^(it|its|they|their|them|those|these)$/;
export const PLACING = /^(in|at|for|of|from|within|during|among|across|through|via)$/;
const EXISTS = /^(is|are|was|were|been|be)$/;

/** Words that stand for something in an earlier step. */
export interface Pointer extends Span {
  readonly isPlural: boolean;
  /** What may take their place, once the findings do their work. */
  readonly without: string;
}

export function pointersIn(grounding: Grounding): Pointer[] {
  const { words } = grounding;
  const word = (at: number) => words[at]?.folded ?? '';
  const taken = mentionsOf(grounding, 'value', 'period', 'quoted');
  const nouns = mentionsOf(grounding, 'member', 'grain');
  return words.flatMap(({ folded, text }, at): Pointer[] => {
    if (taken.some(({ from, to }) => from <= at && at < to) && text !== 'it') return [];
    const from = PLACING.test(word(at - 1)) ? at - 1 : at;
    const isPlural = /^the(y|ir|m|se)$|^those$/.test(folded);
    const noun = nouns.find((it) => it.from === at + (word(at + 1) === 'same' ? 2 : 1));
    const subject = from === at && /^(did|do|does|has|have|had)$/.test(word(at - 1)) ? 'we' : '';
    if (/^(that|those|these|this)$/.test(folded) && noun)
      return [{ from, to: noun.to, isPlural, without: subject }];
    if (/^(its|their)$/.test(folded)) return [{ from: at, to: at + 1, isPlural, without: 'the' }];
    const isPlace = folded === 'there' && !EXISTS.test(word(at - 1)) && !EXISTS.test(word(at + 1));
    return PRONOUN.test(folded) || isPlace
      ? [{ from, to: at + 1, isPlural, without: subject }]
      : [];
  });
}

export function replacePointers(
  { question, words }: Grounding,
  pointers: readonly Pointer[],
  by: (pointer: Pointer) => string,
): string {
  return pointers
    .reduceRight(
      (text, one) =>
        text.slice(0, words[one.from]?.start) + by(one) + text.slice(words[one.to - 1]?.end),
      question,
    )
    .replace(/\s+/g, ' ')
    .trim();
}

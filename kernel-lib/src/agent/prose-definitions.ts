import { foldedWords, singular, unlinkedWords, type Grounding } from '../grounding/index.js';

/** So few are all about the question. More are a glossary, most of which is not. */
const FEW = 3;

/** The definitions in prose that share the most with the question. Unlinked words count double. */
export function definitionsFor(grounding: Grounding, all: readonly string[] = []): string[] {
  const unlinked = unlinkedWords(grounding);
  const texts = all.map((text) => ({ text, words: new Set(foldedWords(text).map(singular)) }));
  const scoreOf = (words: ReadonlySet<string>) =>
    grounding.words.reduce((sum, { folded }, at) => {
      const word = singular(folded);
      if (word.length < 3 || !words.has(word)) return sum;
      return (
        sum + (unlinked.includes(at) ? 2 : 1) / texts.filter((it) => it.words.has(word)).length
      );
    }, 0);
  return texts
    .map(({ text, words }) => ({ text, score: scoreOf(words) }))
    .filter(({ score }) => all.length <= FEW || score >= 1)
    .sort((a, b) => b.score - a.score)
    .slice(0, FEW)
    .map(({ text }) => text);
}

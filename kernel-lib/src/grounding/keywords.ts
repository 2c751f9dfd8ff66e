import { ENTRIES } from './keyword-table.js';
import { spansOf, type Keyword, type Mention } from './mention.js';
import type { Word } from './words.js';

const KEYWORDS: ReadonlyMap<string, readonly Keyword[]> = ENTRIES.reduce(
  (map, [phrases, keyword]) => {
    for (const phrase of phrases.split(', '))
      map.set(phrase, [...(map.get(phrase) ?? []), keyword]);
    return map;
  },
  new Map<string, Keyword[]>([[',', [{ kind: 'and' }]]]),
);

export const KEYWORD_WORDS: ReadonlySet<string> = new Set(
  [...KEYWORDS.keys()].flatMap((phrase) => phrase.split(' ')),
);

export function keywordsFor(phrase: string): readonly Keyword[] {
  const percentile = /^p(\d\d)$|^(\d\d?)(?:st|nd|rd|th) percentile$/.exec(phrase);
  if (!percentile) return KEYWORDS.get(phrase) ?? [];
  return [
    {
      kind: 'aggregate',
      aggregate: 'percentile',
      percentile: Number(percentile[1] ?? percentile[2]) / 100,
    },
  ];
}

export function findKeywords(words: readonly Word[]): Mention[] {
  const shouting = words.every(({ text }) => text === text.toUpperCase());
  // "IN" and "IT" are more likely codes than little words, and must not be passed over.
  const isCode = ({ text }: Word) => !shouting && /^[A-Z]{2,3}$/.test(text);
  return [...spansOf(words, 5)].flatMap((span) => {
    const said = words.slice(span.from, span.to);
    if (said.some(({ quote }) => quote)) return [];
    const loud = said.some(
      (word, at) => isCode(word) || (span.from + at > 0 && word.text === 'A' && !shouting),
    );
    return keywordsFor(said.map(({ folded }) => folded).join(' '))
      .filter(({ kind }) => !(loud && (kind === 'filler' || kind === 'link')))
      .map((keyword) => ({ ...keyword, ...span }));
  });
}

import nlp from 'compromise';
import type { PersonalSpan } from './personal-span.js';

interface Found {
  readonly terms: readonly { readonly offset: { start: number; length: number } }[];
}

/** The tagger knows mostly English names. Capitals in a row, inside a sentence, catch others. */
const CAPITALISED =
  /(?<=[\p{L}\p{N},] )\p{Lu}\p{Ll}[\p{L}-]*(?: (?:(?:van|von|der?|d[ai]|bin|al) )*\p{Lu}['’]?\p{L}[\p{L}-]*)+/gu;

export function findNames(text: string): PersonalSpan[] {
  const tagged = (nlp(text).people().json({ offset: true }) as Found[]).map(({ terms }) => ({
    start: Math.min(...terms.map(({ offset }) => offset.start)),
    end: Math.max(...terms.map(({ offset }) => offset.start + offset.length)),
  }));
  const capitalised = [...text.matchAll(CAPITALISED)].map(({ 0: name, index }) => ({
    start: index,
    end: index + name.length,
  }));
  return [...tagged, ...capitalised].map(({ start, end }) => ({
    kind: 'name',
    start,
    end: start + text.slice(start, end).replace(/['’]s?$/, '').length,
  }));
}

const LONE_CAPITALISED = /(?<=[\p{L}\p{N},] )\p{Lu}\p{Ll}{2,}(?![\p{L}\p{N}_])/gu;

/**
 * Capitalised words inside a sentence that the tagger has never met. In a question about data such
 * a word is a name or a value. In a search it may be a product, so the scanner leaves it.
 */
export function findStrangeWords(text: string): PersonalSpan[] {
  const { lexicon } = (nlp.model() as { one: { lexicon: object } }).one;
  const isKnown = (word: string) =>
    [word, word.replace(/s$/, '')].some((form) => Object.hasOwn(lexicon, form));
  return [...text.matchAll(LONE_CAPITALISED)]
    .filter(([word]) => !isKnown(word.toLowerCase()))
    .map(({ 0: word, index }) => ({ kind: 'name', start: index, end: index + word.length }));
}

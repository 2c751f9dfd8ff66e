import pluralize from 'pluralize';
import { splitName } from '../protocol/index.js';

export interface Word {
  readonly text: string;
  /** In lower case and without accents. */
  readonly folded: string;
  readonly start: number;
  readonly end: number;
  /** Set on each word inside quotation marks. */
  readonly quote?: { readonly text: string; readonly start: number };
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])`;
const WORD = new RegExp(
  [
    // A number, version or date; a sign counts only at the start of a word.
    String.raw`(?:(?<![^\s(])-)?(?:(?<!\S)\.)?\d+(?:,\d{3}(?!\d)|[./:-]\d+)*(?![\d])(?:st|nd|rd|th)?(?:\+(?!\S))?`,
    String.raw`[${UNSPACED}]\p{M}*`,
    // A trailing sign tells the grades A+ and A- apart.
    String.raw`${LETTER}+(?:['’]\p{L}+)*(?:[+#-]+(?=[\s,.?!'"]|$))?`,
    String.raw`[<>!]=|<>|[,&%/*+\p{S}]`,
  ].join('|'),
  'gu',
);
const QUOTED =
  /(?<![\p{L}\p{N}])(?:"([^"]+)"|“([^”]+)”|['‘](\S(?:.*?\S)??)['’]|`([^`]+)`)(?![\p{L}\p{N}])/gu;
const CONTRACTION = /['’](s|re|ve|d|ll|m)$/;

export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

function foldWord(word: string): string {
  if (/^\w+$/.test(word)) return word.toLowerCase();
  return fold(word).replace(CONTRACTION, '').replace(/['’]/g, '');
}

export function splitWords(text: string): Word[] {
  const quotes = [...text.matchAll(QUOTED)].map((match) => ({
    text: match[0].slice(1, -1),
    start: match.index,
    end: match.index + match[0].length,
  }));
  return [...text.matchAll(WORD)]
    .filter(([word]) => word !== '`')
    .map(({ 0: word, index: start }) => ({
      text: word,
      folded: foldWord(word),
      start,
      end: start + word.length,
      quote: quotes.find((quote) => quote.start < start && start < quote.end),
    }));
}

/** Equal for spellings that differ only in case, accents, or the gaps between letters. */
export function phraseKey(words: readonly string[]): string {
  return words
    .filter((word) => word !== ',')
    .map((word) => (word === '&' ? 'and' : word))
    .join(' ')
    .replace(/(?<=\p{L}) (?=[\p{L}\d])|(?<=\d) (?=\p{L})/gu, '');
}

/** What `splitWords` folds, several times quicker: every stored value and name passes here. */
export function foldedWords(text: string): string[] {
  return (text.match(WORD) ?? []).filter((word) => word !== '`').map(foldWord);
}

export function singular(word: string): string {
  return word.length > 2 ? pluralize.singular(word) : word;
}

/** The words in a name such as `JoinYear` or `late_fees`, in the singular. */
export function nameWords(name: string): string[] {
  // Each part is split again as a question would be, so that the two agree on signs and numbers.
  const spaced = name.replace(/[\p{L}\p{M}]+/gu, (letters) => splitName(letters).join(' '));
  return foldedWords(spaced).map(singular);
}

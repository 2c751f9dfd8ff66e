import { English, typedText, type Word } from '../../grounding/index.js';
import { positionsOf, type Comparison } from './comparison.js';

/** Little words of other languages, many of which an English word list has too. */
const FOREIGN_GRAMMAR = new Set(
  'el la los las de del por para que es en y con cada hay le les des du et est par der die das und ist wie os em um il di che'.split(
    ' ',
  ),
);

const isLatin = ({ folded }: Word) => /\p{sc=Latin}/u.test(folded);

/** True when the question is in another language, so that its keywords cannot be read. */
export function isForeign(both: Comparison): boolean {
  const { words } = both.grounding;
  const loose = both.loose.flatMap((at) => words[at] ?? []).filter(({ text }) => !/\d/.test(text));
  if (loose.length === 0) return false;
  if (!loose.every(isLatin)) return !hasEnglishKeyword(both);

  const english = new English();
  const isName = (word: Word) => word !== words[0] && /^\p{Lu}/u.test(word.text);
  const isEnglish = ({ text }: Word) => english.has(text.toLowerCase().replace(/['’].*/, ''));
  const foreign = loose.filter(
    (word) => !isName(word) && (FOREIGN_GRAMMAR.has(word.folded) || !isEnglish(word)),
  );
  if (foreign.length < 2) return false;
  const values = both.said('value', 'quoted').flatMap(positionsOf);
  const native = words.filter(
    (word, at) =>
      word.text.length > 2 && !values.includes(at) && !foreign.includes(word) && isEnglish(word),
  );
  return foreign.length >= native.length;
}

function hasEnglishKeyword(both: Comparison): boolean {
  return both
    .said('filler', 'link', 'by', 'each', 'count', 'aggregate', 'rank')
    .some((span) => /[a-z]{2}/i.test(typedText(both.grounding, span)));
}

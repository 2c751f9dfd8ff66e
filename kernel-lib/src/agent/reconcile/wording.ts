import { areAkin, singular, type Grounding } from '../../grounding/index.js';

export const SHARE_WORD = /^(percent(age)?|proportion|ratio|fraction|share|rate)$/;
/** Words that stand for a small count. */
export const TALLY_WORD = /^(single|once|twice|both|multiple|several|duplicated?|duplicates)$/;
export const YES = /^(1|true|t|y|yes)$/i;
export const NO = /^(0|false|f|n|no)$/i;

const GRAMMAR =
  'he, she, it, they, him, his, her, them, this, these, those, such, both, some, other, another, ' +
  'one, ones, than, then, but, if, when, how, why, so, well, just, done, doing, being, will, ' +
  'should, about, out, up, themselves, same, like, every, us, here, together, respectively';

const CONVERSATION =
  'hey, hi, hello, ok, okay, thanks, thank you, kindly, quick question, real quick, by the way, ' +
  'curious, wonder, wondering, am, interested, remind, figure out, work out, pull up, look up, ' +
  'look at, looks like, looking like, stack up, stacks up, measure up, shake out, break down, ' +
  'breaks down, breakdown, vary, varies, differ, differs, roughly, approximately, actually, ' +
  'basically, really, right now, currently, at the moment, at this moment, so far, to date, ' +
  'side by side, answer, result, results, value, values, figure, figures, relevant, possible, ' +
  'combination, combinations, details, information, as an integer, as a number';

const IDLE = `${GRAMMAR}, ${CONVERSATION}`.split(', ').map((phrase) => phrase.split(' '));

/** The positions of the words that carry a conversation along and ask for nothing. */
export function idleWords({ words }: Grounding): Set<number> {
  const idle = new Set<number>();
  for (const from of words.keys()) {
    for (const phrase of IDLE) {
      if (!phrase.every((word, extra) => words[from + extra]?.folded === word)) continue;
      for (const extra of phrase.keys()) idle.add(from + extra);
    }
  }
  return idle;
}

/** Reads "latest", "earliest" and "most recent" as a direction in time. */
export function recencyAt({ words }: Grounding, at: number) {
  const [before, word = ''] = [words[at - 1]?.folded, words[at]?.folded];
  if (word === 'latest' || word === 'newest') return { at, descending: true };
  if (word === 'earliest') return { at, descending: false };
  const isGraded = word.startsWith('recent') && (before === 'most' || before === 'least');
  return isGraded ? { at, descending: before === 'most' } : undefined;
}

const stemOf = (word: string) =>
  word.replace(/(?<=.{3})(ed|ing|ment|e)$/, '').replace(/(.)\1$/, '$1');

/** Also takes "rated" for `rating`, "insurance" for `ins`, and "id" for `custid`. */
export function couldName(said: string, named: string): boolean {
  const word = singular(said);
  const isShortened = named.length === 3 && word.length >= 7 && word.startsWith(named);
  return (
    areAkin(said, named) ||
    stemOf(word) === stemOf(named) ||
    isShortened ||
    (word === 'age' && /^(birth|dob$)/.test(named)) ||
    (word === 'id' && named.endsWith('id'))
  );
}

import type { Catalog } from '../protocol/index.js';
import type { English } from './english.js';
import { unlinkedWords, type Grounding } from './mention.js';
import { nameWords, singular } from './words.js';

/** Facts that cannot be computed from others, and the start of every word that might hold them. */
const SUBJECTS: readonly (readonly [asked: RegExp, held: RegExp])[] = [
  [
    /^(salary|wage)$/,
    /^(sal$|salar|wage|pay$|payroll|paid|comp$|compens|remun|income|earning|stipend|gross|annual|hourly|monthly|base|labou?r|personnel)/,
  ],
  [/^(gender|sex)$/, /^(gender|sex|male|female|m[ae]n$|wom[ae]n|boy|girl|salutation)/],
  [
    /^(rating)$/,
    /^(rating|rated|score|star|review|grade|rank|feedback|satisf|nps|csat|vote|point|qualit)/,
  ],
  [
    /^(weather|rainfall)$/,
    /^(weather|rain|precip|temp|snow|wind|humid|condition|climate|sun|storm)/,
  ],
  [/^(advertising)$/, /^(ads?$|advert|marketing|campaign|promot|media|expens|budget|spend|ledger)/],
];

interface Holdings {
  readonly catalog: Catalog;
  /** The words of the stored values. */
  readonly words: Iterable<string>;
  readonly english: English;
}

/** The position of a word that asks for something which no name, description or value is near. */
export function absentSubject(grounding: Grounding, holdings: Holdings): number | undefined {
  const asked = unlinkedWords(grounding).flatMap((at) => {
    const word = grounding.words[at];
    const subject = SUBJECTS.find(([pattern]) => pattern.test(singular(word?.text ?? '')));
    return subject && !word?.quote ? [{ at, held: subject[1] }] : [];
  });
  if (asked.length === 0) return undefined;
  const { tables } = holdings.catalog;
  const columns = tables.flatMap((table) => table.columns);
  const names = [...tables, ...columns].flatMap(({ name }) => nameWords(name));
  // A name that is no English word, or a column of documents, could hold anything.
  const isOpaque =
    names.some((word) => word.length > 3 && !holdings.english.has(word)) ||
    columns.some(({ nativeType }) => /json|struct|map|xml|hstore/i.test(nativeType));
  if (isOpaque) return undefined;
  const prose = [...tables, ...columns].flatMap(({ description }) => nameWords(description ?? ''));
  const known = [...names, ...prose, ...holdings.words];
  return asked.find(({ held }) => !known.some((word) => held.test(word)))?.at;
}

import { namesAnAmount } from '../amounts.js';
import {
  mentionsOf,
  spansOf,
  type Meaning,
  type Mention,
  type Span,
  type Target,
} from '../mention.js';
import { nameWords, singular } from '../words.js';
import { namedBefore, namedFrom, namedUpTo, wordAt, type Scene } from './scene.js';

/** Stands in a ranking's `about` for the date of the rows. */
export const WHEN = '(when)';

type Place = (scene: Scene, span: Span) => boolean;

const isOfType = (type: string) => (target: Target) =>
  target.kind === 'dimension' && target.type === type;
const before =
  (type: string): Place =>
  (scene, { to }) =>
    namedFrom(scene, to).some(isOfType(type));
const afterFlag: Place = (scene, { from }) => namedUpTo(scene, from).some(isOfType('boolean'));
const afterThing: Place = (scene, { from }) =>
  namedBefore(scene, from).some(({ kind }) => kind === 'cube');
const afterValue: Place = ({ mentions }, { from }) =>
  mentions.some(({ kind, to }) => kind === 'value' && to === from);
const afterAge: Place = (scene, { from }) =>
  namedUpTo(scene, from).some(({ name }) => nameWords(name).at(-1) === 'age');
const afterNegation: Place = ({ mentions }, { from }) =>
  mentions.some(({ kind, to }) => kind === 'not' && to <= from);
const beforeThing: Place = (scene, { to }) =>
  namedFrom(scene, to).some(({ kind }) => kind === 'cube');
const beforeJoining: Place = (scene, span) =>
  beforeThing(scene, span) &&
  /^(signed up|joined)$|^joined /.test(
    `${wordAt(scene, span.to + 1)} ${wordAt(scene, span.to + 2)}`,
  );

/** In "used by the most stores" and "titles by authors over 40", nothing is grouped. */
const namesAgent: Place = (scene, span) =>
  /(ed|en|wn|ht|de|ld|lt)$/.test(wordAt(scene, span.from - 1)) &&
  !scene.mentions.some(({ kind, to }) => /^(sort|each)$/.test(kind) && to === span.to)
    ? /^(the|an?|any|only|at|more|fewer|less|exactly|both|\d+)$/.test(wordAt(scene, span.to)) ||
      (beforeThing(scene, span) && singular(wordAt(scene, span.to)) !== wordAt(scene, span.to))
    : !scene.mentions.some(
        (it) =>
          /^(count|sort)$/.test(it.kind) ||
          (it.kind === 'aggregate' && it.from < span.from) ||
          (it.kind === 'member' &&
            (it.target.kind === 'measure' || (it.target.kind === 'cube' && it.to === span.from))),
      ) && beforeThing(scene, span);

const afterNeither: Place = ({ words }, { from }) =>
  words.slice(0, from).some(({ folded }) => folded === 'neither');
const beforeThings: Place = (scene, { to }) =>
  namedFrom(scene, to).some((it) => it.kind === 'cube' && !namesAnAmount(it));
const beforeColumnAndThan: Place = (scene, { to }) =>
  scene.mentions.some(
    (it) => it.kind === 'member' && it.from === to && wordAt(scene, it.to) === 'than',
  );

/** "They" are the question's own subject, where it has one. Otherwise they are an earlier answer's. */
const afterSubject: Place = (scene, { from }) =>
  scene.mentions.some(
    (it) =>
      it.kind === 'member' &&
      it.target.kind === 'cube' &&
      it.to <= from &&
      /(?<!number|count) (each|every|which|the|all|of)$/.test(
        `${wordAt(scene, it.from - 2)} ${wordAt(scene, it.from - 1)}`,
      ) &&
      namedBefore(scene, from).length > 1,
  );

/** "The percentage of failures by platform" may be a rate, but a whole can only be shared out. */
const beforeWholeInGroups: Place = ({ mentions, words }, { to }) =>
  mentions.some(
    (whole) =>
      whole.kind === 'member' &&
      whole.from === to &&
      (whole.target.kind === 'cube' ||
        (whole.target.kind === 'measure' &&
          whole.target.name === 'revenue' &&
          whole.target.filters.length === 0)) &&
      /^((is|are|was|were|comes?|came) )?(by|per|(from|in|for) each)\b/.test(
        words
          .slice(whole.to)
          .map(({ folded }) => folded)
          .join(' '),
      ),
  );

const FILLER = { kind: 'filler' } as const;

const ENTRIES: readonly (readonly [phrases: string, meaning: Meaning, place?: Place])[] = [
  [
    'latest, most recent, newest, when was the last, when was the latest, when was the most recent',
    { kind: 'rank', descending: true, about: [WHEN] },
  ],
  [
    'earliest, when was the first, when was the earliest',
    { kind: 'rank', descending: false, about: [WHEN] },
  ],
  ['latest, most recent', { kind: 'aggregate', aggregate: 'max' }],
  ['earliest', { kind: 'aggregate', aggregate: 'min' }],
  ['last', { kind: 'aggregate', aggregate: 'max' }, before('time')],
  ['first', { kind: 'aggregate', aggregate: 'min' }, before('time')],
  ['highest rated, best rated, top rated', { kind: 'rank', descending: true, about: ['rating'] }],
  ['lowest rated, worst rated', { kind: 'rank', descending: false, about: ['rating'] }],
  ['highest paid, best paid', { kind: 'rank', descending: true, about: ['salary'] }],
  ['lowest paid', { kind: 'rank', descending: false, about: ['salary'] }],
  ['most popular, busiest', { kind: 'commonest', descending: true }],
  ['most used, most frequently used, most commonly used', { kind: 'commonest', descending: true }],
  ['percentage of, proportion of, percent of, fraction of', { kind: 'share' }, beforeWholeInGroups],
  ['order the results by, sort the results by', { kind: 'sort' }],
  [
    'from oldest to youngest, from the oldest to the youngest, from old to young',
    { kind: 'direction', descending: true },
    afterAge,
  ],
  [
    'from youngest to oldest, from the youngest to the oldest, from young to old',
    { kind: 'direction', descending: false },
    afterAge,
  ],
  ['of every, by every', { kind: 'each' }],
  ['so far, together, both, in the world, around the world, worldwide', FILLER],
  ['by', { kind: 'link' }, namesAgent],
  ['but', { kind: 'and' }],
  ['nor', { kind: 'or' }, afterNeither],
  [
    'percentage of, percent of, % of, proportion of, fraction of, share of, portion of',
    { kind: 'portion' },
  ],
  ['distinct list of, unique list of', { kind: 'distinct' }],
  ['ratio of', { kind: 'ratio' }],
  ['word, substring, letter, string, text, phrase', { kind: 'piece' }],
  ['every', FILLER, beforeThing],
  [
    'they, it, he, she, he or she, his, her, the one, the ones, that one, associated with them, associated with it',
    FILLER,
    afterSubject,
  ],
  [
    'information about, information on, details of, details about, info on, info about',
    FILLER,
    beforeThing,
  ],
  ['amount of, numbers of, counts of', { kind: 'count' }, beforeThings],
  ['a single, single', { kind: 'number', value: 1 }, beforeThing],
  ['most often, most frequently, most commonly', { kind: 'commonest', descending: true }],
  ['in order of, in the order of, arranged by', { kind: 'sort' }],
  [
    'descending alphabetical order, reverse lexicographical order, reversed lexicographical order, reversed alphabetical order, ' +
      'reverse order, decreasing, from most to least, from the highest to the lowest, from large to small, from largest to smallest',
    { kind: 'direction', descending: true },
  ],
  [
    'lexicographical order, alphabetic order, increasing, ascendingly, from least to most, from the lowest to the highest, from small to large',
    { kind: 'direction', descending: false },
  ],
  ['greater, higher, larger, bigger', { kind: 'compare', operator: 'gt' }, beforeColumnAndThan],
  ['lower, smaller, less', { kind: 'compare', operator: 'lt' }, beforeColumnAndThan],
  ['than', { kind: 'than' }],
  ['ones', FILLER, afterValue],
  ['some', FILLER, beforeThing],
  ['yet', FILLER, afterNegation],
  ['his or her, in them, in it, on them', FILLER, afterThing],
  ['amount of', FILLER, before('number')],
  ['turned on, switched on', FILLER, afterFlag],
  ['new', FILLER, beforeJoining],
];

const BY_PHRASE = new Map(
  ENTRIES.flatMap(([phrases]) => phrases.split(', ')).map((phrase) => [
    phrase,
    ENTRIES.filter(([phrases]) => phrases.split(', ').includes(phrase)),
  ]),
);

/** "In 2024 or 2025" is one stretch of days. */
export function adjoiningPeriods(scene: Scene): Mention[] {
  // Beside a column of years, they are read as its numbers.
  const isOfYears = (target: Target) => isOfType('number')(target) && /year/i.test(target.name);
  if (namedBefore(scene, scene.words.length).some(isOfYears)) return [];
  const periods = mentionsOf(scene, 'period').filter(({ range }) => !range.yearless);
  return periods.flatMap((first) =>
    periods.flatMap(({ range, from, to }): Mention[] => {
      const adjoins = range.from !== undefined && range.from === first.range.before;
      if (!adjoins || from !== first.to + 1 || wordAt(scene, first.to) !== 'or') return [];
      const phrase = `${first.range.phrase} to ${range.phrase}`;
      const whole = { phrase, from: first.range.from, before: range.before };
      return [{ kind: 'period', range: whole, from: first.from, to }];
    }),
  );
}

/** "The word sea" needs no quotation marks. */
export function unquotedPieces(scene: Scene): Mention[] {
  return scene.words.flatMap(({ text, quote }, from): Mention[] =>
    !quote &&
    /^(word|substring|letter)$/.test(wordAt(scene, from - 1)) &&
    (scene.loose.includes(from) || from === scene.words.length - 1)
      ? [{ kind: 'quoted', text, from, to: from + 1 }]
      : [],
  );
}

/** Phrases that mean one thing only in their place. */
export function placedPhrases(scene: Scene): Mention[] {
  return [...spansOf(scene.words, 6)].flatMap((span) => {
    const said = scene.words.slice(span.from, span.to);
    const phrase = said.map(({ folded }) => folded).join(' ');
    const isNamed = scene.mentions.some(
      ({ kind, from, to }) =>
        /^(member|value|period)$/.test(kind) && from <= span.from && span.from < to,
    );
    if (isNamed || said.some(({ quote }) => quote)) return [];
    return (BY_PHRASE.get(phrase) ?? []).flatMap(([, meaning, place]) =>
      (place?.(scene, span) ?? true) ? [{ ...meaning, ...span }] : [],
    );
  });
}

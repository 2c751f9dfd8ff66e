import { namesAnAmount } from '../amounts.js';
import { mentionsOf, type Meaning, type Span, type Target } from '../mention.js';
import { nameWords, singular } from '../words.js';
import {
  isMetric,
  metricsIn,
  namedBefore,
  namedFrom,
  namedUpTo,
  wordAt,
  type Scene,
} from './scene.js';

/** Whether a phrase stands where it has some meaning. */
export type Place = (scene: Scene, span: Span) => boolean;
export type Entry = readonly [phrases: string, meaning: Meaning, place?: Place];

export const FILLER = { kind: 'filler' } as const;

/** Words that ask for figures side by side. */
export const COMPARING =
  /^(compares?|comparing|comparison|var(y|ies|ied)|differs?|differed|stacks?|split|breakdown|distributed)$/;

export const all =
  (...places: Place[]): Place =>
  (scene, span) =>
    places.every((place) => place(scene, span));

/** Where the next word that is no article stands. */
export const pastArticle = (scene: Scene, at: number) =>
  at + Number(/^(the|our|an?)$/.test(wordAt(scene, at)));

export const beforeA =
  (...kinds: Meaning['kind'][]): Place =>
  (scene, { to }) =>
    scene.mentions.some(
      ({ kind, from }) => kinds.includes(kind) && (from === to || from === pastArticle(scene, to)),
    );
export const beside =
  (pattern: RegExp): Place =>
  ({ words }) =>
    words.some(({ folded }) => pattern.test(folded));

export const isOfType = (type: string) => (target: Target) =>
  target.kind === 'dimension' && target.type === type;
export const before =
  (type: string): Place =>
  (scene, { to }) =>
    namedFrom(scene, to).some(isOfType(type));
export const afterFlag: Place = (scene, { from }) =>
  namedUpTo(scene, from - Number(/^(is|was)$/.test(wordAt(scene, from - 1)))).some(
    isOfType('boolean'),
  );
export const beforeFlag: Place = (scene, { to }) =>
  namedFrom(scene, pastArticle(scene, to)).some(isOfType('boolean'));
export const afterComparison: Place = ({ mentions }, { from }) =>
  mentions.some(({ kind, to }) => kind === 'compare' && to === from);
export const afterThing: Place = (scene, { from }) =>
  namedBefore(scene, from).some(({ kind }) => kind === 'cube');
export const afterValue: Place = ({ mentions }, { from }) =>
  mentions.some(({ kind, to }) => kind === 'value' && to === from);
export const afterAge: Place = (scene, { from }) =>
  namedUpTo(scene, from).some(({ name }) => nameWords(name).at(-1) === 'age');
export const afterNegation: Place = ({ mentions }, { from }) =>
  mentions.some(({ kind, to }) => kind === 'not' && to <= from);
export const beforeThing: Place = (scene, { to }) =>
  namedFrom(scene, to).some(({ kind }) => kind === 'cube');
export const beforeJoining: Place = (scene, span) =>
  beforeThing(scene, span) &&
  /^(signed up|joined)$|^joined /.test(
    `${wordAt(scene, span.to + 1)} ${wordAt(scene, span.to + 2)}`,
  );

/** In "used by the most stores" and "titles by authors over 40", nothing is grouped. */
export const namesAgent: Place = (scene, span) =>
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

export const afterNeither: Place = ({ words }, { from }) =>
  words.slice(0, from).some(({ folded }) => folded === 'neither');
export const beforeThings: Place = (scene, { to }) =>
  namedFrom(scene, to).some((it) => it.kind === 'cube' && !namesAnAmount(it));
export const beforeColumnAndThan: Place = (scene, { to }) =>
  scene.mentions.some(
    (it) => it.kind === 'member' && it.from === to && wordAt(scene, it.to) === 'than',
  );

/** "They" are the question's own subject, where it has one. Otherwise they are an earlier answer's. */
export const afterSubject: Place = (scene, { from }) =>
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
export const beforeWholeInGroups: Place = ({ mentions, words }, { to }) =>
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

/** Nothing has been asked for yet. */
export const opens: Place = ({ mentions }, { from }) =>
  !mentions.some(
    ({ kind, to }) => to <= from && /^(member|value|count|rank|aggregate)$/.test(kind),
  );
export const not =
  (place: Place): Place =>
  (scene, span) =>
    !place(scene, span);
export const hasMetric: Place = (scene) => metricsIn(scene).length > 0;
export const beforeMetric: Place = (scene, { to }) => namedFrom(scene, to).some(isMetric);
export const after =
  (pattern: RegExp): Place =>
  ({ words }, { from }) =>
    words.slice(0, from).some(({ folded }) => pattern.test(folded));
export const comparing = beside(COMPARING);
export const isUnranked: Place = (scene) => mentionsOf(scene, 'rank', 'judgement').length === 0;

import { mentionsOf, typedText, type Grounding } from '../../grounding/index.js';
import { reword } from '../analyses/reword.js';
import { replacePointers, type Pointer } from './pointers.js';
import { sceneOf } from './scene.js';

const COMPARES = /^how (?:does|did|do) (?:that|it|this) compare (?:to|with|against) /i;
const FORECASTS = /^(forecast|predict|project)(?: it)?(?: for)? /i;
const AMONG = /^(which|how many) of (?:them|those|these)\b/i;

/** One way to make a piece whole. */
export interface Rewording {
  readonly words: string;
  /** `metric` if it has the earlier step's metric, and `all` if it is that step with a change. */
  readonly borrows?: 'metric' | 'all';
}

/** The ways to read a piece after an earlier one, the likeliest first. The first borrows nothing. */
export function wordingsOf(
  own: Grounding,
  pointers: readonly Pointer[],
  earlier: Grounding,
): Rewording[] {
  const { metric } = sceneOf(earlier);
  const bare = replacePointers(own, pointers, ({ without }) => without).replace(
    /\bdoes we\b/i,
    'do we',
  );
  const lacksMetric = !mentionsOf(own, 'member').some(({ target }) => target.kind === 'measure');
  const borrowed = lacksMetric ? metric : undefined;
  const it = pointers.find(({ to }) => own.words[to - 1]?.folded === 'it');
  const things = mentionsOf(earlier, 'member').find(({ target }) => target.kind !== 'segment');
  const all = (borrows: Rewording['borrows'], words: string | false | undefined) =>
    words ? [{ words, borrows }] : [];
  const { question } = own;
  return [
    { words: bare },
    ...all(
      undefined,
      things &&
        AMONG.test(question) &&
        question.replace(AMONG, (_, asks: string) => `${asks} ${typedText(earlier, things)}`),
    ),
    ...all(undefined, metric && mentionsOf(own, 'rank').length > 0 && `${bare} by ${metric}`),
    ...all(
      'all',
      COMPARES.test(question) &&
        question
          .replace(COMPARES, () => `${earlier.question} compared to `)
          .replace(/\bthe (\w+) before$/i, 'the previous $1'),
    ),
    ...all(
      'metric',
      borrowed &&
        FORECASTS.test(question) &&
        question.replace(FORECASTS, (_, verb: string) => `${verb} ${borrowed} for `),
    ),
    ...all('metric', borrowed && it && replacePointers(own, [it], () => borrowed)),
    ...all('all', pointers.length === 0 && reword(earlier, own)),
  ];
}

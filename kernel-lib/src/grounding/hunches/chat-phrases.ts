import { EVENT } from '../kinds-of-rows.js';
import { mentionsOf } from '../mention.js';
import { nameWords } from '../words.js';
import {
  FILLER,
  all,
  beforeA,
  beside,
  isOfType,
  afterValue,
  opens,
  not,
  hasMetric,
  beforeMetric,
  after,
  comparing,
  isUnranked,
  type Entry,
  type Place,
} from './places.js';
import { isMetric, metricsIn, namedFrom, wordAt } from './scene.js';

const closes: Place = ({ words }, { to }) => to === words.length;
/** "Great, and by month" is a remark, where "great customers" is not. */
const standsApart: Place = (scene, { to }) =>
  wordAt(scene, to) === ',' || (scene.words[to]?.start ?? 0) - (scene.words[to - 1]?.end ?? 0) > 1;
/** After a ranking, "by profit" names another figure. */
const onlyRenames: Place = (scene, { from, to }) =>
  from === 0 &&
  mentionsOf(scene, 'member').every(
    (it) => it.from === to && isMetric(it.target) && it.target.type !== 'count_distinct',
  );
const afterEvents: Place = (scene, { from }) => beforeEvents(scene, { from, to: from - 1 });
const beforeEvents: Place = (scene, { to }) =>
  namedFrom(scene, to).some(
    (it) => it.kind === 'cube' && EVENT.test(nameWords(it.name).at(-1) ?? ''),
  );

/** "New customers last month" are those whose rows date from then, where only they are counted. */
const beforeJoiners: Place = (scene, { from, to }) =>
  mentionsOf(scene, 'period', 'grain', 'every').length > 0 &&
  mentionsOf(scene, 'member').every(
    (it) =>
      it.from === to || (it.target.kind !== 'measure' && it.from > from) || !isUnranked(scene, it),
  ) &&
  metricsIn(scene).every((metric) => namedFrom(scene, to).includes(metric)) &&
  namedFrom(scene, to).some((target) => {
    const own = target.kind === 'cube' ? target.name : target.cube;
    const date = scene.model.cubes.find(({ name }) => name === own)?.timeDimension ?? '';
    return /\..*(sign_?up|signed|regist|join|hire|created)/i.test(date);
  });

/** How people talk around what they ask for. */
export const CHAT_PHRASES: readonly Entry[] = [
  [
    'hey, hi, hello, ok, okay, so, um, btw, by the way, quick question, quick one, one more thing, thanks, thank you, thx, ' +
      'pls, plz, kindly, curious, just curious, am curious, out of curiosity, wondering, was wondering, wonder, ' +
      'any idea, any chance, remind me, remind, figure out, work out, look up, look at, looking for, take a look at, have a look at, ' +
      'i after, interested in, am after, grab, fetch, gimme, send me, i like, we like, i love to, let, let me, help me, how about, what about',
    FILLER,
    opens,
  ],
  [
    'great, cool, nice, perfect, sorry, actually, alright, right, good morning, morning',
    FILLER,
    all(opens, standsApart),
  ],
  ['thanks, thank you, thx, pls, plz, real quick, again, if you can, if possible', FILLER, closes],
  [
    'company wide, companywide, across the board, chain wide, the whole chain, the whole company, the whole business, across the chain, across the company, across the business, as a whole, all in all',
    FILLER,
  ],
  [
    'check, run, report, report on, a report of, summary of, view of, overview of',
    FILLER,
    all(opens, beforeMetric),
  ],
  [
    'figures, figure, numbers, totals',
    FILLER,
    (scene, { from }) =>
      scene.mentions.some((it) => it.kind === 'member' && it.to === from && isMetric(it.target)),
  ],
  ['how', FILLER, all(opens, hasMetric, not(beforeA('count')))],
  ['how', FILLER, all(opens, comparing)],
  ['and how many, and how much', FILLER, all(closes, after(/^(most|fewest|least)$/))],
  ['how high, how big, how large, how good, how bad', FILLER, all(opens, beforeA('link'))],
  [
    'looking like, looks like, looked like, look, looking, looks, like, doing, perform, performing, holding up, ' +
      'come to, came to, end up, come out, stand, sitting at, running at',
    FILLER,
    all(hasMetric, after(/^(how|what|whats|where)$/), not(opens), not(beforeA('value', 'member'))),
  ],
  [
    'everything but, everyone but, all but, anything but, anywhere but, everywhere but',
    { kind: 'not' },
    beforeA('value', 'link'),
  ],
  ['the ones', FILLER, (scene) => mentionsOf(scene, 'member').length === 0],
  [
    'due to, because of, caused by, ended in, ended with, ended because of, ended due to, resulted in',
    { kind: 'link' },
    beforeA('value'),
  ],
  ['typical', { kind: 'aggregate', aggregate: 'percentile', percentile: 0.5 }],
  ['broken out, broken down, split, grouped', FILLER, beforeA('every')],
  ...(['day', 'week', 'month'] as const).map((grain): Entry => [
    `${grain} to ${grain}`,
    { kind: 'every', grain },
  ]),
  ['everyone, everybody, everything, everywhere, anywhere', FILLER, all(hasMetric, beforeA('not'))],
  ['with us', FILLER, after(/^(spen[dt]|shop(ped)?|placed?|ordered)$/)],
  [
    'us',
    FILLER,
    ({ words }, { from }) =>
      /^(made|earned|brought|earn|make)$/.test(words[from - 1]?.folded ?? ''),
  ],
  ['numbers for, figures for, numbers on, figures on', FILLER, beforeMetric],
  [
    'what kind of, what sort of',
    FILLER,
    (scene, { to }) =>
      namedFrom(scene, to).some((it) =>
        isMetric(it) ? !it.type.startsWith('count') : isOfType('number')(it),
      ),
  ],
  ['run, runs, running, running on, run on', { kind: 'link' }, all(not(opens), beforeA('value'))],
  ['by', FILLER, all(beforeMetric, onlyRenames)],
  ['combined, put together', FILLER, afterValue],
  ['keep', FILLER, all(opens, beforeA('rank'))],
  [
    'across',
    { kind: 'each' },
    all(
      hasMetric,
      beforeA('member'),
      not(beside(/^(total|overall|combined|the|our|by|per|each)$/)),
    ),
  ],
  [
    'across',
    { kind: 'each' },
    all(hasMetric, beforeA('member'), beside(/^(break|breaks|broke|look|looks|looking)$/)),
  ],
  ['ended up, ended up being, end up being, end up getting', FILLER, beforeA('value')],
  ['just', FILLER, all(opens, beforeA('filler'))],
  [
    'base',
    FILLER,
    ({ words }, { from }) => /^(customer|user)$/.test(words[from - 1]?.folded ?? ''),
  ],
  ['individual, separate', { kind: 'distinct' }, all(after(/^(many|number)$/), beforeA('member'))],
  ['number one, number 1, leading', { kind: 'rank', descending: true }, beside(/^by$/)],
  ['leads in, led in, leads on, led on', { kind: 'rank', descending: true }, beforeMetric],
  ['in terms of', { kind: 'link' }, all(isUnranked, beforeMetric)],
  ['when', { kind: 'link' }, all(not(opens), beforeA('member', 'value'))],
  ['through, thru, over, under, inside, w /', { kind: 'link' }, beforeA('value')],
  ['just', FILLER, all(hasMetric, beforeA('value', 'period', 'link'))],
  ['new', FILLER, beforeJoiners],
  ['volume, volumes', { kind: 'count' }, afterEvents],
  ['how many times did, how many times do, how many times were', { kind: 'count' }, beforeEvents],
];

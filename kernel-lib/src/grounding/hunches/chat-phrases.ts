import { EVENT } from '../kinds-of-rows.js';
import { mentionsOf } from '../mention.js';
import { nameWords } from '../words.js';
import {
  all,
  beforeA,
  beside,
  COMPARING,
  FILLER,
  isOfType,
  type Entry,
  type Place,
} from './places.js';
import { isMetric, metricsIn, namedFrom, wordAt } from './scene.js';

/** Nothing has been asked for yet. */
const opens: Place = ({ mentions }, { from }) =>
  !mentions.some(
    ({ kind, to }) => to <= from && /^(member|value|count|rank|aggregate)$/.test(kind),
  );
const closes: Place = ({ words }, { to }) => to === words.length;
const not =
  (place: Place): Place =>
  (scene, span) =>
    !place(scene, span);
/** "Great, and by month" is a remark, where "great customers" is not. */
const standsApart: Place = (scene, { to }) =>
  wordAt(scene, to) === ',' || (scene.words[to]?.start ?? 0) - (scene.words[to - 1]?.end ?? 0) > 1;
const hasMetric: Place = (scene) => metricsIn(scene).length > 0;
const beforeMetric: Place = (scene, { to }) => namedFrom(scene, to).some(isMetric);
const after =
  (pattern: RegExp): Place =>
  ({ words }, { from }) =>
    words.slice(0, from).some(({ folded }) => pattern.test(folded));
const comparing = beside(COMPARING);
const isUnranked: Place = (scene) => mentionsOf(scene, 'rank', 'judgement').length === 0;
const joinsAlike: Place = (scene, span) =>
  (['value', 'period'] as const).some(
    (kind) =>
      scene.mentions.some((it) => it.kind === kind && it.to === span.from) &&
      beforeA(kind)(scene, span),
  );
/** After a ranking, "by profit" names another figure. */
const onlyRenames: Place = (scene, { from, to }) =>
  from === 0 &&
  mentionsOf(scene, 'member').every(
    (it) => it.from === to && isMetric(it.target) && it.target.type !== 'count_distinct',
  );
const beforeCauses: Place = (scene, { to }) =>
  [to, to + 1]
    .flatMap((at) => namedFrom(scene, at))
    .some(({ name }) => /error|reason|cause/i.test(name));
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
  [
    'how high, how big, how large, how good, how bad',
    FILLER,
    all(opens, hasMetric, beforeA('link')),
  ],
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

  [
    'split of, breakdown, a split of, split, break out, break up, breaks down, broke down, slice, segment',
    FILLER,
    all(hasMetric, beside(/^(by|across|between|per)$/)),
  ],
  [
    'split out by, split up by, split across, split into, sliced by, cut by, segmented by, bucketed by, divided up by, ' +
      'broken up by, broken down per, broken down across, for the different, in the different, on the different, across different, across the different',
    { kind: 'each' },
  ],
  ['across, across all, between, among', { kind: 'each' }, all(comparing, beforeA('member'))],
  ['between', { kind: 'link' }, all(comparing, beforeA('value'))],
  [
    'compare, compares, comparing, comparison of, comparison, vary, varies, varied, differ, differs, stack up, stacks up, distributed',
    FILLER,
  ],
  ['side by side, separately, respectively', FILLER, beside(/^(and|vs|versus)$/)],
  [
    'compare to, compares to, compare with, compares with, stack up against, against, relative to',
    { kind: 'versus' },
    not(opens),
  ],
  ['to, with, and', { kind: 'versus' }, all(after(/^compare$/), joinsAlike)],
  ['trended, trending, trends', { kind: 'every', grain: 'month' }, hasMetric],

  ['best performing, top performing', { kind: 'judgement', best: true }],
  ['worst performing, lowest performing', { kind: 'judgement', best: false }],
  ['for, on, in', { kind: 'by' }, all(after(/^(best|worst|weakest|strongest)$/), beforeMetric)],
  ['based on, ranked on, according to, measured by', { kind: 'by' }, not(isUnranked)],
  ['best selling, top selling, busiest', { kind: 'rank', descending: true }, beside(/^by$/)],
  [
    'top, main, leading',
    { kind: 'commonest', descending: true },
    all(not(hasMetric), beforeCauses),
  ],
  ['rank', { kind: 'rank', descending: true }, all(opens, beforeA('member'))],
];

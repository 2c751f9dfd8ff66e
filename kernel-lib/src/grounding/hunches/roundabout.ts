import type { Measure } from '../../semantic/index.js';
import { GOODS } from '../kinds-of-rows.js';
import { mentionsOf, type Mention, type Target } from '../mention.js';
import { nameWords } from '../words.js';
import {
  isMetric,
  matchOf,
  metricsIn,
  namedFrom,
  type Match,
  type Scene,
  type Tie,
} from './scene.js';
import { middlesOf } from './usual-figures.js';

type Groups = Partial<Record<string, Match>>;
/** The group `it` stands for a metric, and `idle` then says no more. */
type Wording = readonly [pattern: RegExp, metrics: (scene: Scene, groups: Groups) => Measure[]];

export const isOfGoods = (target: Target) =>
  GOODS.test(nameWords(target.kind === 'cube' ? target.name : target.cube).at(-1) ?? '');

/** The metric that goes by the first of these names that any does. */
export const called = (scene: Scene, ...names: string[]) =>
  names.flatMap((name) => scene.named(name).filter(isMetric)).slice(0, 1);

export const UNITS_SOLD = ['units sold', 'quantity sold', 'items sold'];

/** "How many kettles" and "how many items" are units, where "how many Kitchen products" may not be. */
const countsUnits = (scene: Scene, { it }: Groups) =>
  it?.text !== 'how many' ||
  mentionsOf(scene, 'value').some(
    ({ from, to, dimension }) =>
      from === it.to && isOfGoods(dimension) && !namedFrom(scene, to).some(isOfGoods),
  );

function middles(scene: Scene, { idle }: Groups, ...names: string[]): Measure[] {
  const wanted = idle && (idle.text === 'on average' ? 'avg' : 'percentile');
  const found = names
    .flatMap((name) => scene.named(name))
    .flatMap((it) => middlesOf(it, scene.model));
  const fitting = found.filter(({ type }) => !wanted || type === wanted);
  return [...new Set(fitting.length > 0 || wanted === 'avg' ? fitting : found)];
}

/** "Average spend per customer" is the revenue per customer, where spend is a name for revenue. */
function perThing(scene: Scene, { what, each }: Groups): Measure[] {
  const names = scene
    .named(what?.text ?? '')
    .filter(isMetric)
    .flatMap(({ name, synonyms }) => [name.replaceAll('_', ' '), ...synonyms]);
  return called(scene, ...[what?.text, ...names].map((name) => `${name} per ${each?.text}`));
}

const WORDINGS: readonly Wording[] = [
  [
    /\b(?<it>(?:average|avg|mean) (?:number of )?(?<what>\w+(?: \w+)?) per (?<each>\w+))/d,
    perThing,
  ],
  [
    /^(?=.*\b(?<idle>on average)).*?\b(?<it>how many (?<what>\w+) (?:are (?:there )?in|does|per) (?:an? |each )?(?<each>\w+)(?: have| make| place| contain)?)/d,
    perThing,
  ],
  [
    /\b(?:most|least) (?<it>(?<stem>\w+)able)\b/d,
    (scene, { stem }) => called(scene, `${stem?.text}ability`, `${stem?.text}`),
  ],
  [
    /\b(?<it>how (?<stem>\w+)able) (?:is|was|are|were|has)\b/d,
    (scene, { stem }) => called(scene, `${stem?.text}ability`),
  ],
  [
    /\b(?<it>how many(?: items| things| pairs)?) .*\b(?:did .*\b(?:sell|move|shift|(?<!we )buy)|sold(?! out)|(?<!we )bought)\b/d,
    (scene, groups) => (countsUnits(scene, groups) ? called(scene, ...UNITS_SOLD) : []),
  ],
  [
    /\b(?<it>how many(?: items| units| pairs)?) (?!.*\b(?:sell|sold)\b).*?\b(?<idle>(?:left |sitting )?(?:in stock|on hand|in inventory)|(?<=have |are )left)\b/d,
    (scene, groups) =>
      countsUnits(scene, groups) ? called(scene, 'units in stock', 'stock on hand') : [],
  ],
  [
    /\b(?<it>how much(?: money| cash)?) (?:did|has|have) .*?\b(?<idle>(?:bring|brought|take|taken|pull|pulled) in|take(?= (?:at|yesterday|last|this)\b)|sell|sold)\b(?!.* (?:for|at)$)/d,
    (scene) =>
      metricsIn(scene).every(({ type }) => type.startsWith('count'))
        ? called(scene, 'revenue')
        : [],
  ],
  [
    /\b(?:brings?|brought|takes?|took|pulls?|pulled) in the (?:most|least) (?<it>money|cash)\b/d,
    (scene) => called(scene, 'revenue'),
  ],
  [
    /\b(?:how many|number of) (?:\w+ )?(?<it>customers|people|clients|shoppers|buyers) (?:who |that |have )?(?<idle>(?:bought|purchased|shopped|ordered|made a purchase)(?: something| anything)?(?: from us)?)/d,
    (scene) => called(scene, 'buyers').filter(({ type }) => type === 'count_distinct'),
  ],
  [
    /\b(?:how much|most|least|total|amount of|of) (?<it>data|bandwidth)\b/d,
    (scene) => called(scene, 'data transferred', 'data usage', 'data volume'),
  ],
  [
    /\b(?<it>how long (?:does|did) it take (?:users |people )?to (?<verb>\w+))(?:.* (?<idle>on average|typically|usually))?/d,
    (scene, groups) =>
      middles(scene, groups, `time to ${groups.verb?.text}`, `${groups.verb?.text} time`),
  ],
  [
    /\b(?<it>how long (?:do|does|did|is|was|are|were) (?:an? |the )?(?:average )?(?<noun>\w+)(?: last(?! (?:week|month|quarter|year|\d)))?)(?:.* (?<idle>on average|typically|usually))?/d,
    (scene, groups) =>
      middles(scene, groups, `${groups.noun?.text} duration`, `${groups.noun?.text} length`),
  ],
  [
    /\b(?<it>how often (?:do|did|are|were) (?<noun>\w+) (?:get )?(?<verb>\w+?)(?:l?ed|ped)?)\b/d,
    (scene, { noun, verb }) =>
      called(scene, `${verb?.text} rate`).filter(({ cube }) =>
        namedFrom(scene, noun?.from ?? -1).some((it) => it.kind === 'cube' && it.name === cube),
      ),
  ],
];

/** Metrics that a question asks for without their names: "how many kettles did we sell". */
export function roundabout(scene: Scene): { mentions: Mention[]; ties: Tie[] } {
  const found = WORDINGS.flatMap(([pattern, metrics]) => {
    const groups = matchOf(scene, pattern);
    const { it, idle } = groups;
    return it ? metrics(scene, groups).map((target) => ({ target, it, idle })) : [];
  });
  return {
    mentions: found.map(({ target, it: { from, to } }) => ({
      kind: 'member',
      target,
      partial: false,
      from,
      to,
    })),
    ties: found.flatMap(({ target, idle }) =>
      idle ? { from: idle.from, to: idle.to, partOf: target } : [],
    ),
  };
}

import {
  FILLER,
  all,
  beforeA,
  beside,
  opens,
  not,
  hasMetric,
  beforeMetric,
  after,
  afterValue,
  comparing,
  isUnranked,
  type Entry,
  type Place,
} from './places.js';
import { namedFrom } from './scene.js';

const beforeCauses: Place = (scene, { to }) =>
  [to, to + 1]
    .flatMap((at) => namedFrom(scene, at))
    .some(({ name }) => /error|reason|cause/i.test(name));

/** Words that split a figure, set its parts side by side, or rank them. */
export const COMPARING_PHRASES: readonly Entry[] = [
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
  ['break', FILLER, all(opens, beside(/^(down|out|up)$/))],
  ['down by, out by, up by', { kind: 'each' }, after(/^(break|split)$/)],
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
    // Two periods are the statistics' to compare.
    all(not(opens), beforeA('value')),
  ],
  ['to, with, and', { kind: 'versus' }, all(after(/^compare$/), afterValue, beforeA('value'))],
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

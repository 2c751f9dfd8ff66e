import type { Grain } from '../semantic/index.js';
import type { Keyword } from './mention.js';
import { UNITS } from './units.js';

type Entry = readonly [phrases: string, keyword: Keyword];

export const GRAINS: readonly Grain[] = ['hour', 'day', 'week', 'month', 'quarter', 'year'];

const STRUCTURE: Entry[] = [
  [
    'a, an, the, all, any, our, my, we, i, you, me, please, what, whats, which, show, show us, tell, ' +
      'tell us, give, give us, get, list, find, return the, return all, display, compute, calculate, plot, chart, graph, pull, pull up, break down, breakdown of, ' +
      'see, can, could, would, would like to, want, need, want to, need to, like to, let us, lets, know, do, ' +
      'does, did, there, their, its, overall, in total, altogether, in all, also, how much, ever, ' +
      'all time, of all time, corresponding, respective, in the data, in the database, on record, ' +
      'in the dataset, exactly, be, been, look like, either',
    { kind: 'filler' },
  ],
  [
    'of, in, on, at, for, from, to, into, with, within, during, among, across, is, are, was, were, ' +
      'has, have, had, having, that, which, who, whose, where, only, named, called, titled, using, use, uses, used, via, as',
    { kind: 'link' },
  ],
  [
    'made, make, makes, placed, recorded, listed, exist, exists, located, based, got, generated, generate, ' +
      'happened, occurred, came, come, comes, belong, belongs, belonging, stored, seen, saw, performed, went, work in, works in, issued, created, logged, sell, sold, live in, lives in, living in',
    { kind: 'aside' },
  ],
  ['and, &, as well as, along with, together with', { kind: 'and' }],
  ['or', { kind: 'or' }],
  [
    'not, no, non, never, none, neither, nor, without, except, except for, excluding, exclude, other than, ' +
      'outside, outside of, apart from, besides, dont, doesnt, didnt, isnt, arent, wasnt, werent, hasnt, ' +
      'havent, hadnt, cannot, cant, !=, <>, leaving out, leave out, not including, not counting, ' +
      'omitting, omit, aside from, filter out, filtering out, taking out, take out, excl',
    { kind: 'not' },
  ],
  ['vs, versus, compare, compared to, compared with', { kind: 'versus' }],
  ['by, in terms of', { kind: 'by' }],
  [
    'per, each, for each, in each, of each, from each, at each, on each, to each, by each, with each, ' +
      'for every, in every, grouped by, group by, split by, broken down by, broken out by, breakdown by',
    { kind: 'each' },
  ],
  ['how many, number of, count of, count, count the number of, no of, #', { kind: 'count' }],
  ['distinct, different, unique', { kind: 'distinct' }],
  [
    'sorted, sort, sort them, order them, ordered, order by, ordered by, sorted by, sort by, ranked, ranked by, rank',
    { kind: 'sort' },
  ],
  ['between', { kind: 'between' }],
  ['second, third, fourth, fifth, 2nd, 3rd, 4th, 5th', { kind: 'ordinal' }],
];

const withChange = (...phrases: string[]) =>
  phrases.flatMap((phrase) => [phrase, `${phrase} change`, `${phrase} growth`]).join(', ');

const ARITHMETIC: Entry[] = [
  ['total, sum, combined, summed', { kind: 'aggregate', aggregate: 'sum' }],
  ['average, avg, mean, on average', { kind: 'aggregate', aggregate: 'avg' }],
  [
    'maximum, max, highest, largest, biggest, greatest, longest',
    { kind: 'aggregate', aggregate: 'max' },
  ],
  ['minimum, min, lowest, smallest, shortest', { kind: 'aggregate', aggregate: 'min' }],
  ['median', { kind: 'aggregate', aggregate: 'percentile', percentile: 0.5 }],
  ['share, share of total, percent of total, percentage of total, % of total', { kind: 'share' }],
  ['cumulative, running total, running sum, accumulated', { kind: 'running' }],
  ['rolling, rolling total, rolling sum, moving total, moving sum', { kind: 'rolling' }],
  [withChange('yoy'), { kind: 'previous', offset: 'year' }],
  [withChange('mom'), { kind: 'previous', offset: 'month' }],
  ...GRAINS.flatMap((grain): Entry[] => [
    [`${grain}, ${grain}s`, { kind: 'grain', grain }],
    [`${grain === 'day' ? 'daily' : `${grain}ly`}, ${grain} by ${grain}`, { kind: 'every', grain }],
    [
      withChange(`${grain} over ${grain}`, `${grain} on ${grain}`),
      { kind: 'previous', offset: grain },
    ],
  ]),
  ['annual, annually', { kind: 'every', grain: 'year' }],
  ['over time, trend', { kind: 'every', grain: 'month' }],
];

const COMPARISON: Entry[] = [
  ['best', { kind: 'judgement', best: true }],
  ['worst', { kind: 'judgement', best: false }],
  ['fastest, quickest', { kind: 'judgement', best: true, ofSpeed: true }],
  ['slowest', { kind: 'judgement', best: false, ofSpeed: true }],
  ['strongest', { kind: 'rank', descending: true, isJudged: true }],
  ['weakest, poorest', { kind: 'rank', descending: false, isJudged: true }],
  ['quietest', { kind: 'rank', descending: false, about: ['noise'] }],
  ['emptiest', { kind: 'rank', descending: false, about: ['occupancy'] }],
  ['most common, most frequent, commonest', { kind: 'commonest', descending: true }],
  ['least common, least frequent, rarest', { kind: 'commonest', descending: false }],
  [
    'top, most, highest, largest, biggest, greatest, longest, maximum, max',
    { kind: 'rank', descending: true },
  ],
  [
    'bottom, least, fewest, lowest, smallest, shortest, minimum, min',
    { kind: 'rank', descending: false },
  ],
  [
    'more than, greater than, higher than, larger than, bigger than, over, above, exceeding, exceeds, >',
    { kind: 'compare', operator: 'gt' },
  ],
  [
    'less than, fewer than, lower than, smaller than, under, below, <',
    { kind: 'compare', operator: 'lt' },
  ],
  [
    'at least, no less than, no fewer than, not less than, greater than or equal to, >=, ≥',
    { kind: 'compare', operator: 'gte' },
  ],
  [
    'at most, no more than, not more than, up to, less than or equal to, <=, ≤',
    { kind: 'compare', operator: 'lte' },
  ],
  ['equal to, equals, =', { kind: 'compare', operator: 'in' }],
  [
    'or more, or higher, or above, or greater, and above, or over, and up',
    { kind: 'bound', operator: 'gte' },
  ],
  [
    'or less, or fewer, or lower, or below, and below, or under',
    { kind: 'bound', operator: 'lte' },
  ],
  [
    'contains, contain, containing, includes the word, contains the word, contains the substring',
    { kind: 'match', operator: 'contains' },
  ],
  [
    'starts with, start with, starting with, begins with, begin with, beginning with',
    { kind: 'match', operator: 'starts_with' },
  ],
  ['ends with, end with, ending with, ending in', { kind: 'match', operator: 'ends_with' }],
  ['missing, null', { kind: 'presence', operator: 'is_null' }],
  [
    'descending, desc, descending order, decreasing order, descendingly, highest first, largest first, ' +
      'from highest to lowest, from high to low, highest to lowest, from largest to smallest, reverse alphabetical order',
    { kind: 'direction', descending: true },
  ],
  [
    'ascending, asc, ascending order, increasing order, lowest first, smallest first, from lowest to highest, ' +
      'from low to high, lowest to highest, from smallest to largest, alphabetical order, alphabetically, ascending alphabetical order',
    { kind: 'direction', descending: false },
  ],
];

/** Adjectives that name their column: the words for most, least, more and less, and its names. */
const SCALES = [
  ['oldest', 'youngest', 'older than', 'younger than', ['age']],
  [
    'most expensive, priciest',
    'cheapest, least expensive',
    'more expensive than',
    'cheaper than',
    ['price', 'cost'],
  ],
  ['heaviest', 'lightest', 'heavier than', 'lighter than', ['weight']],
  ['farthest, furthest', 'nearest, closest', 'farther than', 'nearer than', ['distance']],
  ['hottest, warmest', 'coldest', 'warmer than', 'colder than', ['temperature', 'temp']],
  ['widest', 'narrowest', 'wider than', 'narrower than', ['width']],
  ['tallest', 'shortest', 'taller than', 'shorter than', ['height']],
  [
    'longest',
    'shortest',
    'longer than',
    'shorter than',
    ['length', 'duration', 'distance', 'millisecond', 'second', 'minute'],
  ],
  [
    'most populous, most populated',
    'least populous, least populated',
    'more populous than',
    'less populous than',
    ['population'],
  ],
] as const;

export const ENTRIES: Entry[] = [
  ...STRUCTURE,
  ...ARITHMETIC,
  ...COMPARISON,
  ...SCALES.flatMap(([most, least, more, less, about]): Entry[] => [
    [most, { kind: 'rank', descending: true, about }],
    [least, { kind: 'rank', descending: false, about }],
    [more, { kind: 'compare', operator: 'gt', about }],
    [less, { kind: 'compare', operator: 'lt', about }],
  ]),
  ...[...UNITS].map(([phrase, unit]): Entry => [phrase, { kind: 'unit', ...unit }]),
];

import { nameWords } from '../../grounding/index.js';
import type { Clause, Operand } from './clause.js';
import { either, optional, read, sequence, withPlurality, word, type Parser } from './parser.js';
import { figure } from './quantities.js';
import { articles, dimension, glue, plainOperand } from './terms.js';

export const howMany = optional(
  read(word('number'), ({ value }) => (Number.isInteger(value) && value > 0 ? value : undefined)),
);

const isCount = ({ target }: Operand) =>
  target.kind === 'cube' || (target.kind === 'measure' && target.type.startsWith('count'));

const rankable = either<{ by: Operand; isSpeltOut: boolean }>(
  read(figure, (by) => ({ by, isSpeltOut: true })),
  read(plainOperand, (by) =>
    by.target.kind === 'dimension' && by.target.type !== 'number'
      ? undefined
      : { by, isSpeltOut: false },
  ),
);

/** "Top 5", "the 3 youngest", "the most orders", "top 5 lowest average price". */
export const rank: Parser<Clause> = read(
  sequence(howMany, word('rank'), howMany, optional(word('rank')), optional(rankable)),
  ([before, first, after, second, ranked]) => {
    const { descending, about, said } = second ?? first;
    if ((before && after) || (second && first.said !== 'top') || (ranked && about))
      return undefined;
    // "Most orders" counts them; "largest orders" and "top orders" do not.
    if (ranked && isCount(ranked.by) && !ranked.isSpeltOut && !/^(most|least|fewest)$/.test(said))
      return undefined;
    return { kind: 'rank', ranking: { descending, count: before ?? after, by: ranked?.by, about } };
  },
);

const SKIPPED = ['first 1st', 'second 2nd', 'third 3rd', 'fourth 4th', 'fifth 5th'];

/** "The second highest price". */
export const nthRank: Parser<Clause> = read(sequence(word('ordinal'), rank), ([{ said }, found]) =>
  found.kind === 'rank' && found.ranking.count === undefined
    ? {
        kind: 'rank',
        ranking: { ...found.ranking, skip: SKIPPED.findIndex((it) => it.includes(said)) },
      }
    : undefined,
);

/** "Whose price is the highest". */
export const rankAfter: Parser<Clause> = read(
  sequence(word('link'), articles, rankable, word('link'), articles, word('rank')),
  ([owner, , { by, isSpeltOut }, verb, , { descending, about }]) =>
    /^(whose|where) (is|was)$/.test(`${owner.said} ${verb.said}`) &&
    !about &&
    (isSpeltOut || !isCount(by))
      ? { kind: 'rank', ranking: { descending, by } }
      : undefined,
);

const MORE_IS_BETTER = ['success', 'revenue', 'sale', 'profit', 'margin', 'score', 'rating'];
const LESS_IS_BETTER = [
  'failure',
  'error',
  'delay',
  'latency',
  'loss',
  'drop',
  'churn',
  'cancellation',
  'timeout',
];

/** "The worst success rate": only where the figure's name says which way is good. */
export const judgement: Parser<Clause> = read(
  sequence(howMany, word('judgement'), howMany, rankable),
  ([before, { best }, after, { by }]) => {
    const [more, less] = [MORE_IS_BETTER, LESS_IS_BETTER].map((words) =>
      nameWords(by.target.name).some((part) => words.includes(part)),
    );
    return more === less || (before && after)
      ? undefined
      : { kind: 'rank', ranking: { descending: best === more, count: before ?? after, by } };
  },
);

/** Rows of these are choices that people made. The genre with the most books need not be popular. */
const CHOSEN = /^(flight|trip|ride|booking|reservation|visit|rental|session|connection|download)$/;

export const commonest = read(
  sequence(howMany, word('commonest'), withPlurality(dimension)),
  ([count, { descending, said }, { value: by, plural }]): Clause[] | undefined =>
    /popular|busiest|used/.test(said) && !CHOSEN.test(nameWords(by.cube).at(-1) ?? '')
      ? undefined
      : [
          { kind: 'noun', group: { by }, plural, distinct: false },
          { kind: 'rank', ranking: { descending, count, about: [] } },
        ],
);

/** "The nationality that is most common". */
export const commonestAfter = read(
  sequence(withPlurality(dimension), glue, word('commonest')),
  ([{ value: by, plural }, , { descending, said }]): Clause[] | undefined =>
    /popular|busiest/.test(said)
      ? undefined
      : [
          { kind: 'noun', group: { by }, plural, distinct: false },
          { kind: 'rank', ranking: { descending, about: [] } },
        ],
);

const sortKey = either(figure, plainOperand);

export const sort = either<Clause>(
  read(
    sequence(
      word('sort', 'by'),
      optional(word('by')),
      articles,
      optional(word('direction')),
      sortKey,
      optional(sequence(glue, word('direction'))),
    ),
    ([{ said }, , , before, by, after]) => ({
      kind: 'sort',
      by,
      descending: (before ?? after?.[1])?.descending,
      word: said,
    }),
  ),
  read(
    sequence(
      optional(sequence(word('sort'), glue)),
      word('direction'),
      optional(sequence(word('link', 'by'), articles, sortKey)),
    ),
    ([, { descending }, by]) => ({ kind: 'sort', by: by?.[2], descending, word: 'sorted' }),
  ),
);

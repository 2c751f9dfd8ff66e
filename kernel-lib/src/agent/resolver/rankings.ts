import { nameWords } from '../../grounding/index.js';
import type { Clause, Operand } from './clause.js';
import { either, optional, read, sequence, withPlurality, word, type Parser } from './parser.js';
import { figure } from './quantities.js';
import { articles, dimension, glue, measureOperand, plainOperand, saying } from './terms.js';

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
    const { descending, about, said, isJudged, usual } = second ?? first;
    if ((before && after) || (second && first.said !== 'top') || (ranked && (about ?? usual)))
      return undefined;
    // "Most orders" counts them; "largest orders" and "top orders" do not.
    if (ranked && isCount(ranked.by) && !ranked.isSpeltOut && !/^(most|least|fewest)$/.test(said))
      return undefined;
    const ranking = { descending, count: before ?? after, by: ranked?.by, about };
    const judged = isJudged ? 'merit' : undefined;
    return { kind: 'rank', ranking: { ...ranking, judged, usual: usual && measureOperand(usual) } };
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
  ([owner, , { by, isSpeltOut }, verb, , { descending, about, isJudged }]) =>
    /^(whose|where) (is|was)$/.test(`${owner.said} ${verb.said}`) &&
    !about &&
    !isJudged &&
    (isSpeltOut || !isCount(by))
      ? { kind: 'rank', ranking: { descending, by, isSaidOfThem: true } }
      : undefined,
);

/** "The worst success rate", "the 3 best stores by margin". */
export const judgement: Parser<Clause> = read(
  sequence(howMany, word('judgement'), howMany, optional(rankable)),
  ([before, { best, ofSpeed }, after, ranked]) =>
    // "The best customers" are not those with the most customers.
    (before && after) || (ranked && isCount(ranked.by) && !ranked.isSpeltOut)
      ? undefined
      : {
          kind: 'rank',
          ranking: {
            descending: best,
            judged: ofSpeed ? 'speed' : 'merit',
            count: before ?? after,
            by: ranked?.by,
          },
        },
);

/** Rows of these are choices that people made. The genre with the most books need not be popular. */
const CHOSEN = /^(flight|trip|ride|booking|reservation|visit|rental|session|connection|download)$/;

export const commonest = read(
  sequence(howMany, word('commonest'), howMany, withPlurality(dimension)),
  ([before, { descending, said }, count = before, { value: by, plural }]): Clause[] | undefined =>
    /popular|busiest|used|top/.test(said) && !CHOSEN.test(nameWords(by.cube).at(-1) ?? '')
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
          { kind: 'rank', ranking: { descending, about: [], isSaidOfThem: true } },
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
      optional(sequence(either<unknown>(glue, saying(/^,$/, 'and')), word('direction'))),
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

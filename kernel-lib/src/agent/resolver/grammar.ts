import {
  isKind,
  mentionsOf,
  singular,
  type Grounding,
  type Mention,
  type Target,
} from '../../grounding/index.js';
import type { Cube } from '../../semantic/index.js';
import type { Clause, Group, Placed } from './clause.js';
import { implied, modifier, restriction } from './conditions.js';
import { costing, either, extend, many, optional, read, sequence, word } from './parser.js';
import type { Lattice, Parse, Parser } from './parser.js';
import { figure, figures } from './quantities.js';
import { articles, cube, dimension, glue, measure, measureOperand, plainOperand } from './terms.js';

const LONGEST_QUESTION = 40;

/**
 * A question is a run of clauses with little words between them. Every word must be read:
 * what the grammar has no place for leaves the question with no parse at all.
 */
export function parseQuestion(grounding: Grounding): Parse<Placed[]>[] {
  const { words } = grounding;
  if (words.length > LONGEST_QUESTION) return [];
  const lattice = latticeOf(grounding);
  const said = (mention?: Mention) =>
    mention
      ? words
          .slice(mention.from, mention.to)
          .map(({ folded }) => folded)
          .join(' ')
      : '';
  const cubes = mentionsOf(grounding, 'member').flatMap(({ target }) =>
    target.kind === 'cube' ? [target] : [],
  );
  const littleWords = many(word('link', 'aside', 'filler', 'and'));
  const step = memoised(
    read(sequence(littleWords, memoised(clauses(said, [...new Set(cubes)]))), ([lead, found]) =>
      found.map((clause, at) => ({ ...clause, lead: at === 0 ? lead.map(said) : [] })),
    ),
  );

  const complete: Parse<Placed[]>[] = [];
  const start = optional(word('versus'))(lattice, 0).map((parse) => ({ ...parse, value: [] }));
  for (let round: Parse<Placed[][]>[] = start; round.length > 0;) {
    round = extend(round, step, lattice);
    for (const parse of round) {
      if (littleWords(lattice, parse.next).some(({ next }) => next === words.length)) {
        complete.push({ ...parse, value: parse.value.flat() });
      }
    }
  }
  return complete;
}

function clauses(said: (mention?: Mention) => string, cubes: readonly Cube[]): Parser<Clause[]> {
  const group = either<Group>(
    read(cube, (by) => ({ by })),
    read(dimension, (by) => ({ by })),
    costing(
      read(word('grain'), ({ grain }) => ({ grain })),
      () => 0.6,
    ),
    read(sequence(dimension, word('grain')), ([of, { grain }]) =>
      of.type === 'time' ? { grain, of } : undefined,
    ),
  );
  const noun: Parser<Clause> = (lattice, at) =>
    sequence(optional(word('distinct')), group)(lattice, at).map(
      ({ value: [distinct, found], ...parse }) => {
        const last = said(parse.used.at(-1)).split(' ').at(-1) ?? '';
        const plural = singular(last) !== last;
        return {
          ...parse,
          value: { kind: 'noun', group: found, plural, distinct: distinct !== undefined },
        };
      },
    );
  const groups = read(
    sequence(
      word('by', 'each'),
      articles,
      optional(word('distinct')),
      group,
      many(sequence(word('and'), articles, group)),
    ),
    ([first, , , one, rest]) =>
      [one, ...rest.map((parts) => parts[2])].map((found): Clause => ({
        kind: 'group',
        group: found,
        word: said(first),
      })),
  );

  const operand = either(figure, plainOperand);
  const count = optional(
    read(word('number'), ({ value }) => (Number.isInteger(value) && value > 0 ? value : undefined)),
  );
  const ranked = either(
    figure,
    read(plainOperand, (by) =>
      by.target.kind === 'dimension' && by.target.type !== 'number' ? undefined : by,
    ),
  );
  const rank: Parser<Clause> = (lattice, at) =>
    sequence(
      count,
      word('rank'),
      count,
      optional(word('rank')),
      optional(ranked),
    )(lattice, at).flatMap((parse) => {
      const [before, first, after, second, by] = parse.value;
      const { descending, about } = second ?? first;
      // "Most orders" counts them; "largest orders" and "top orders" do not.
      const asksCount =
        /^(most|least|fewest)$/.test(said(second ?? first)) ||
        parse.used.some(({ kind }) => kind === 'count');
      const isCount =
        by?.target.kind === 'cube' ||
        (by?.target.kind === 'measure' && by.target.type.startsWith('count'));
      if (
        (before && after) ||
        (second && said(first) !== 'top') ||
        (by && about) ||
        (isCount && !asksCount)
      )
        return [];
      return [
        {
          ...parse,
          value: { kind: 'rank', ranking: { descending, count: before ?? after, by, about } },
        },
      ];
    });
  const sort = either<Clause>(
    read(
      sequence(
        word('sort', 'by'),
        optional(word('by')),
        articles,
        optional(word('direction')),
        operand,
        optional(sequence(glue, word('direction'))),
      ),
      ([first, , , before, by, after]) => ({
        kind: 'sort',
        by,
        descending: (before ?? after?.[1])?.descending,
        word: said(first),
      }),
    ),
    read(
      sequence(
        optional(sequence(word('sort'), glue)),
        word('direction'),
        optional(sequence(word('link', 'by'), articles, operand)),
      ),
      ([, { descending }, by]) => ({ kind: 'sort', by: by?.[2], descending, word: 'sorted' }),
    ),
  );
  const change = either<Clause>(
    read(word('share', 'running'), ({ kind }) => ({ kind: 'change', change: { kind } })),
    read(word('previous'), ({ offset }) => ({
      kind: 'change',
      change: { kind: 'previous', offset },
    })),
    ...[
      read(
        sequence(word('number'), word('grain'), word('rolling')),
        ([size, unit]) => [size, unit] as const,
      ),
      read(
        sequence(word('rolling'), word('number'), word('grain')),
        ([, size, unit]) => [size, unit] as const,
      ),
    ].map((window) =>
      read(window, ([{ value }, { grain }]): Clause => ({
        kind: 'change',
        change: { kind: 'rolling', periods: value, grain },
      })),
    ),
    read(sequence(word('versus'), glue, word('period')), ([, , { range }]) => ({
      kind: 'against',
      range,
    })),
  );

  const single = either<Clause>(
    noun,
    restriction,
    implied(cubes),
    rank,
    sort,
    change,
    read(measure, (found) => ({ kind: 'quantity', operand: measureOperand(found) })),
    read(word('every'), (every) => ({
      kind: 'group',
      group: { grain: every.grain },
      word: said(every),
    })),
  );
  return either(
    read(single, (clause) => [clause]),
    groups,
    read(figures(modifier), ({ operands, modifiers }) => [
      ...operands.map((found): Clause => ({ kind: 'quantity', operand: found })),
      ...modifiers,
    ]),
    read(sequence(count, word('commonest'), dimension), ([first, { descending }, by]): Clause[] => [
      { kind: 'noun', group: { by }, plural: false, distinct: false },
      { kind: 'rank', ranking: { descending, count: first, about: [] } },
    ]),
  );
}

/** A name or keyword hides the shorter ones inside it. A period does not: its years may be numbers. */
function latticeOf({ words, mentions }: Grounding): Lattice {
  const hides = (outer: Mention, inner: Mention) =>
    !isKind(outer, 'period', 'sort', 'quoted') &&
    outer.from <= inner.from &&
    outer.to >= inner.to &&
    outer.to - outer.from > inner.to - inner.from;
  const isOutranked = (mention: Mention, rival: Mention) =>
    mention.from === rival.from &&
    mention.to === rival.to &&
    // "Airlines" are not the numbers that stand for them, and a little word that is a value is not little.
    ((targetOf(rival)?.kind === 'cube' && isNumber(targetOf(mention))) ||
      (rival.kind === 'value' && isKind(mention, 'aside', 'filler', 'link')));
  const shown = mentions.filter(
    (mention) => !mentions.some((other) => hides(other, mention) || isOutranked(mention, other)),
  );
  return words.map((_, at) => shown.filter(({ from }) => from === at));
}

const targetOf = (mention: Mention) => (mention.kind === 'member' ? mention.target : undefined);
const isNumber = (target?: Target) => target?.kind === 'dimension' && target.type === 'number';

function memoised<Value>(parser: Parser<Value>): Parser<Value> {
  const known = new Map<number, Parse<Value>[]>();
  return (lattice, at) => {
    const parses = known.get(at) ?? parser(lattice, at);
    known.set(at, parses);
    return parses;
  };
}

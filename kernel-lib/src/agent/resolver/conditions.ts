import { nameWords } from '../../grounding/index.js';
import type { Dimension } from '../../semantic/index.js';
import { plainColumn, type Clause } from './clause.js';
import { benchmarks } from './benchmarks.js';
import { comparisons } from './comparisons.js';
import { condition, not, unless } from './negation.js';
import { costing, either, many, optional, read, sequence, word, type Parser } from './parser.js';
import { articles, cube, dimension, glue, saying, segment } from './terms.js';
import { textConditions } from './text-conditions.js';

/** In "free users vs trial users", the first noun only repeats the last. */
const joiner = either(
  word('and', 'or', 'versus'),
  read(sequence(word('member'), word('versus')), ([{ target, plural }, versus]) =>
    plural &&
    (target.kind === 'cube' || (target.kind === 'measure' && target.type === 'count_distinct'))
      ? versus
      : undefined,
  ),
);

const values = read(
  sequence(word('value'), many(sequence(joiner, optional(word('and', 'or')), glue, word('value')))),
  ([first, rest]) => {
    const all = [first, ...rest.map((parts) => parts[3])];
    const joiners = rest.map(([one, second]) => (second ?? one).kind);
    if (all.some((value) => value.dimension !== first.dimension)) return undefined;
    const absent = all.some(({ stored }) => stored.length === 0);
    return {
      of: first.dimension,
      stored: absent ? [] : all.flatMap(({ stored }) => stored),
      joinedBy: joiners.at(-1),
    };
  },
);

/** "Hired" for a hire date, "composed by" for a composer. */
const verb = read(
  sequence(word('relation'), optional(word('by'))),
  ([relation]) => relation.dimension,
);
const owner = either<{ kind: string; name: string }>(dimension, cube);
const owns = (named: { kind: string; name: string }, of: Dimension) =>
  named === of ||
  (named.kind === 'cube' && (named.name === of.cube || isNamedAfter(of, named.name)));
/** "From the warehouse Lyon" may be a source_warehouse. */
const isNamedAfter = ({ name }: Dimension, table: string) =>
  nameWords(name).length > 1 && nameWords(name).at(-1) === nameWords(table).join();

/** "Not in the West", "country is not France", "the Garden category". */
const membership = costing(
  read(
    sequence(not, optional(sequence(either(owner, verb), glue, not)), values, optional(owner)),
    ([negatedFirst, before, { of, stored, joinedBy }, after]) => {
      const names = [before?.[0], after].filter((name) => name !== undefined);
      if (names.some((name) => !owns(name, of)) || (negatedFirst && before?.[2])) return undefined;
      const operator = unless(negatedFirst ?? before?.[2], 'in');
      return condition(plainColumn(of), operator, stored, {
        named: names.some((name) => name === of || name.name === of.cube),
        joinedBy,
        namesCube: names.some(({ kind }) => kind === 'cube'),
        isDenied: negatedFirst === 'deed',
      });
    },
  ),
  (clause) => (clause.kind === 'condition' && clause.condition.named ? -0.6 : 0),
);

const off = optional(sequence(glue, saying(/(off|disabled)$/, 'not')));

const flag = read(sequence(not, dimension, off), ([denied, found, isOff]) => {
  if (denied && isOff) return undefined;
  const negated = denied ?? isOff;
  if (found.type === 'boolean')
    return condition(plainColumn(found), 'in', [!negated], { isDenied: !!negated });
  const isBit = found.type === 'number' && /^(is|has)$/.test(nameWords(found.name)[0] ?? '');
  return isBit
    ? condition(plainColumn(found), 'in', [negated ? 0 : 1], { isDenied: !!negated })
    : undefined;
});

/** What can stand before a noun to narrow it. */
export const modifier = either<Clause>(
  membership,
  flag,
  read(segment, (found) => ({ kind: 'segment', segment: found })),
  read(word('period'), ({ range }) => ({ kind: 'period', range })),
);

/** "By supplier Oakline" picks rows, but "by product for Kitchen" groups them too. */
const agent: Parser<Clause> = (lattice, at) =>
  membership(lattice, at).filter(
    ({ used: [first, second] }) =>
      !(
        first?.kind === 'member' &&
        second?.kind === 'link' &&
        /^(for|in|at|on|from|of|within|among)$/.test(second.said)
      ),
  );

export const restriction = either<Clause>(
  costing(
    read(sequence(word('by'), agent), ([, clause]) => clause),
    () => 1,
  ),
  modifier,
  comparisons,
  benchmarks(either(membership, flag)),
  textConditions,
  read(sequence(either(dimension, verb), glue, word('period')), ([of, , { range }]) =>
    of.type === 'time' || nameWords(of.name).includes('year')
      ? { kind: 'period', range, of }
      : undefined,
  ),
);

/** "Tennis is an outdoor sport", "with Gold as their plan". */
export const valueFirst: Parser<Clause[]> = costing(
  read(
    sequence(
      values,
      saying(/^(is|are|as)$/, 'link'),
      optional(saying(/^not$/, 'not')),
      articles,
      many(modifier),
      dimension,
    ),
    ([{ of, stored, joinedBy }, , isDenied, , others, named]) => {
      const test = named === of && condition(plainColumn(of), 'in', stored, { joinedBy });
      return test
        ? [...(isDenied ? [{ kind: 'denial' } as const] : []), test, ...others]
        : undefined;
    },
  ),
  () => -0.6,
);

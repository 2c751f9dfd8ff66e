import { nameWords, singular } from '../../grounding/index.js';
import { cubeOf, findCube, type SemanticModel } from '../../semantic/index.js';
import { countOf, type Clause, type Group } from './clause.js';
import { namingOf } from './draft.js';
import { costing, either, many, optional, read, sequence, withPlurality, word } from './parser.js';
import type { Parser, Said } from './parser.js';
import { howMany } from './rankings.js';
import { articles, cube, dimension, measure, saying } from './terms.js';

const column: Parser<Group> = (lattice, at) =>
  dimension(lattice, at).map((parse) => {
    const [start = ''] = parse.used[0]?.said.split(' ') ?? [];
    const isQualified = nameWords(parse.value.cube).includes(singular(start));
    return { ...parse, value: { by: parse.value, isQualified } };
  });

const group = either<Group>(
  read(cube, (by) => ({ by })),
  column,
  costing(
    read(word('grain'), ({ grain }) => ({ grain })),
    () => 0.6,
  ),
  read(sequence(dimension, word('grain')), ([of, { grain }]) =>
    of.type === 'time' ? { grain, of } : undefined,
  ),
);

/** "The name of their shop", where a list has the columns of several tables. */
const ownedColumn = costing(
  read(
    sequence(dimension, saying(/^of$/, 'link'), articles, cube),
    ([by, , , owner]): Group | undefined =>
      by.cube === owner.name ? { by, isQualified: true, isOwned: true } : undefined,
  ),
  () => 2.5,
);

export const noun = read(
  sequence(howMany, optional(word('distinct')), withPlurality(either(group, ownedColumn))),
  ([count, distinct, { value, plural }]): Clause => ({
    kind: 'noun',
    group: value,
    count,
    plural,
    distinct: distinct !== undefined,
  }),
);

/** With no column of names, a person's name is the first and the last. */
export function fullName(model: SemanticModel): Parser<Clause[]> {
  const names = read(word('member'), ({ target, said, plural }): Clause[] | undefined => {
    const people = /^names?$/.test(said) ? findCube(model, cubeOf(target)) : undefined;
    const parts = people ? namingOf(people, model) : [];
    if (parts.length !== 2 || parts[0] !== target) return undefined;
    return parts.map((by) => ({
      kind: 'noun',
      group: { by },
      plural,
      distinct: false,
      lead: ['and'],
    }));
  });
  return costing(names, () => 1.5);
}

/** In "success rate for users in Germany" the name of a count only says whose rows are meant. */
export function countedThings(model: SemanticModel): Parser<Clause> {
  const things = read(measure, ({ type, filters, cube: name, inferred }): Clause | undefined => {
    const by =
      type === 'count_distinct' && filters.length === 0 && !inferred && findCube(model, name);
    return by ? { kind: 'context', cube: by } : undefined;
  });
  return costing(things, () => 1);
}

const KIND = /^(type|role|job|species|position|profession|occupation)$/;

function having({ dimension: target, stored }: Said<'value'>, isNoun = false): Clause {
  const filter = { member: target.path, operator: 'in', values: stored } as const;
  return {
    kind: 'condition',
    condition: { filter, target, aggregated: false, named: false, isNoun },
  };
}

/** "How many timeouts" counts the rows that have that value. */
export function countedValues(model: SemanticModel): Parser<Clause[]> {
  const counted = read(
    sequence(word('count'), word('value')),
    ([, value]): Clause[] | undefined => {
      const { dimension: holder, plural } = value;
      const rows = findCube(model, holder.cube);
      const isKind = KIND.test(nameWords(holder.name).at(-1) ?? '');
      if (
        !rows ||
        !(rows.timeDimension ?? isKind) ||
        !plural ||
        rows.labelDimension === holder.path
      )
        return undefined;
      return [{ kind: 'quantity', operand: countOf(rows) }, having(value)];
    },
  );
  return costing(counted, () => 1);
}

/** "With the kill switch on vs off". */
export const bothWays = read(
  sequence(dimension, word('each')),
  ([by, { said }]): Clause | undefined =>
    by.type === 'boolean' && /(off|disabled)$/.test(said)
      ? { kind: 'group', group: { by }, word: said }
      : undefined,
);

/** "The cheapest toy" is a product, where toys are a kind of them. */
export function kindAsNoun(model: SemanticModel): Parser<Clause[]> {
  const things = read(sequence(howMany, word('value')), ([count, value]): Clause[] | undefined => {
    const by = findCube(model, value.dimension.cube);
    const isKind =
      KIND.test(nameWords(value.dimension.name).at(-1) ?? '') ||
      /category$/i.test(value.dimension.name);
    return by?.labelDimension && by.labelDimension !== value.dimension.path && isKind
      ? [
          having(value, true),
          { kind: 'noun', group: { by }, count, plural: value.plural, distinct: false },
        ]
      : undefined;
  });
  return costing(things, () => 6);
}

export const groups = read(
  sequence(
    word('by', 'each'),
    articles,
    optional(word('distinct')),
    group,
    many(sequence(word('and'), articles, group)),
  ),
  ([{ said }, , , first, rest]) =>
    [first, ...rest.map((parts) => parts[2])].map((found): Clause => ({
      kind: 'group',
      group: found,
      word: said,
    })),
);

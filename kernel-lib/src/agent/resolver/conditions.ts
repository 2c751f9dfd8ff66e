import { keywordsFor, nameWords, type Mention } from '../../grounding/index.js';
import type { Cube, Dimension, Operator } from '../../semantic/index.js';
import { plainColumn, type Clause, type Condition, type Operand } from './clause.js';
import { costing, either, many, optional, read, sequence, word, type Parser } from './parser.js';
import { figure } from './quantities.js';
import { cube, dimension, glue, numeric, plainOperand, segment } from './terms.js';

const NEGATED: Partial<Record<Operator, Operator>> = {
  in: 'not_in',
  gt: 'lte',
  gte: 'lt',
  lt: 'gte',
  lte: 'gt',
  contains: 'not_contains',
  is_null: 'not_null',
};

function condition(
  { quantity, target, aggregated }: Operand,
  operator: Operator | undefined,
  values: readonly (string | number | boolean | undefined)[],
  rest: Partial<Condition> = {},
): Clause | undefined {
  if (!operator || !values.every((value) => value !== undefined)) return undefined;
  const filter = { ...quantity, operator, values };
  return { kind: 'condition', condition: { filter, target, aggregated, named: true, ...rest } };
}

const not = optional(read(sequence(word('not'), glue), () => true));
const unless = (negated: boolean | undefined, operator: Operator) =>
  negated ? NEGATED[operator] : operator;

interface Amount {
  readonly value: number;
  readonly unit?: Mention<'unit'>;
}

const amount: Parser<Amount> = read(
  sequence(optional(word('unit')), word('number'), optional(word('unit'))),
  ([before, { value }, after]) => (before && after ? undefined : { value, unit: before ?? after }),
);

/** The amount in the operand's own unit. With a unit that the operand does not declare, nothing. */
function inUnitOf({ target, quantity }: Operand, { value, unit }: Amount): number | undefined {
  if (target.kind === 'cube' || quantity.aggregate === 'count_distinct')
    return unit ? undefined : value;
  if (target.kind === 'dimension' && target.type !== 'number') return undefined;
  if (target.format === 'percent') {
    if (unit) return unit.of === 'percent' ? Number(`${value}e-2`) : undefined;
    return Math.abs(value) < 1 ? value : undefined;
  }
  if (!unit) return value;
  const declared = target.unit ?? target.currency ?? nameWords(target.name).at(-1) ?? '';
  const own = keywordsFor(declared.toLowerCase()).find((keyword) => keyword.kind === 'unit');
  return own?.of === unit.of ? (value * unit.size) / own.size : undefined;
}

interface Test {
  readonly operator: Operator;
  readonly amounts: readonly Amount[];
}

const test = either<Test>(
  read(sequence(word('compare'), amount), ([{ operator }, one]) => ({ operator, amounts: [one] })),
  read(sequence(amount, word('bound')), ([one, { operator }]) => ({ operator, amounts: [one] })),
  read(sequence(word('between'), amount, word('and'), amount), ([, low, , high]) =>
    low.value <= high.value
      ? {
          operator: 'between',
          amounts: [{ unit: high.unit, ...(low.unit ? low : { value: low.value }) }, high],
        }
      : undefined,
  ),
);

// A sum that nobody asked for is no safe reading of "sales over 100".
const compared = either(
  figure,
  read(plainOperand, (operand) =>
    operand.target.kind === 'measure' && operand.target.inferred ? undefined : operand,
  ),
);

function comparison(operand: Operand, { operator, amounts }: Test, negated?: boolean) {
  return condition(
    operand,
    unless(negated, operator),
    amounts.map((each) => inUnitOf(operand, each)),
  );
}

const comparisons = either(
  read(sequence(compared, glue, not, test), ([operand, , negated, found]) =>
    operand.target.kind === 'cube' ? undefined : comparison(operand, found, negated),
  ),
  read(sequence(figure, glue, test), ([operand, , found]) =>
    operand.target.kind === 'cube' ? comparison(operand, found) : undefined,
  ),
  read(sequence(test, glue, compared), ([found, , operand]) => comparison(operand, found)),
  read(sequence(word('number'), numeric), ([{ value }, found]) =>
    condition(plainColumn(found), 'in', [value]),
  ),
  read(
    sequence(numeric, glue, not, amount, many(sequence(word('or'), amount))),
    ([found, , negated, first, rest]) =>
      comparison(
        plainColumn(found),
        { operator: 'in', amounts: [first, ...rest.map(([, next]) => next)] },
        negated,
      ),
  ),
);

const values = read(
  sequence(
    word('value'),
    many(sequence(word('and', 'or', 'versus'), optional(word('and', 'or')), glue, word('value'))),
  ),
  ([first, rest]) => {
    const all = [first, ...rest.map((parts) => parts[3])];
    const joiners = rest.map(([joiner, second]) => (second ?? joiner).kind);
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
  named === of || (named.kind === 'cube' && named.name === of.cube);

/** "Not in the West", "country is not France", "the Rock genre". */
const membership = costing(
  read(
    sequence(not, optional(sequence(either(owner, verb), glue, not)), values, optional(owner)),
    ([negatedFirst, before, { of, stored, joinedBy }, after]) => {
      const names = [before?.[0], after].filter((name) => name !== undefined);
      if (names.some((name) => !owns(name, of)) || (negatedFirst && before?.[2])) return undefined;
      const operator = unless(negatedFirst ?? before?.[2], 'in');
      return condition(plainColumn(of), operator, stored, { named: names.length > 0, joinedBy });
    },
  ),
  (clause) => (clause.kind === 'condition' && clause.condition.named ? -0.6 : 0),
);

const text = read(dimension, (found) => (found.type === 'string' ? plainColumn(found) : undefined));

const textConditions = either(
  read(
    sequence(text, glue, not, word('match'), glue, word('quoted')),
    ([operand, , negated, { operator }, , quoted]) =>
      condition(operand, unless(negated, operator), [quoted.text]),
  ),
  // Dearer than a stored value, which is known to be there.
  costing(
    read(sequence(text, glue, not, word('quoted')), ([operand, , negated, quoted]) =>
      condition(operand, unless(negated, 'in'), [quoted.text]),
    ),
    () => 1.5,
  ),
  read(sequence(dimension, glue, not, word('presence')), ([found, , negated, { operator }]) =>
    condition(plainColumn(found), unless(negated, operator), []),
  ),
  read(sequence(word('presence'), dimension), ([{ operator }, found]) =>
    condition(plainColumn(found), operator, []),
  ),
);

const flag = read(sequence(not, dimension), ([negated, found]) =>
  found.type === 'boolean' ? condition(plainColumn(found), 'in', [!negated]) : undefined,
);

/** What can stand before a noun to narrow it. */
export const modifier = either<Clause>(
  membership,
  flag,
  read(segment, (found) => ({ kind: 'segment', segment: found })),
  read(word('period'), ({ range }) => ({ kind: 'period', range })),
);

/** "Older than 30": the adjective names the column, in whichever of these cubes has one. */
export function implied(cubes: readonly Cube[]): Parser<Clause> {
  return either(
    ...cubes.map(({ dimensions }) =>
      read(sequence(word('compare'), amount), ([{ operator, about }, one]) => {
        const of = about && impliedColumn(dimensions, about);
        return of && comparison(plainColumn(of), { operator, amounts: [one] });
      }),
    ),
  );
}

export const restriction = either<Clause>(
  costing(
    read(sequence(word('by'), membership), ([, clause]) => clause),
    () => 1,
  ),
  modifier,
  comparisons,
  textConditions,
  read(sequence(either(dimension, verb), glue, word('period')), ([of, , { range }]) =>
    of.type === 'time' || nameWords(of.name).includes('year')
      ? { kind: 'period', range, of }
      : undefined,
  ),
);

export function impliedColumn(
  dimensions: readonly Dimension[],
  about: readonly string[],
): Dimension | undefined {
  const numbers = dimensions.filter(({ type }) => type === 'number');
  const [found, rival] =
    about
      .map((word) => numbers.filter(({ name }) => nameWords(name).includes(word)))
      .find(({ length }) => length > 0) ?? [];
  return rival ? undefined : found;
}

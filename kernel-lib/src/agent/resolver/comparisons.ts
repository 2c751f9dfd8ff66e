import { nameWords, storedUnit, unitFactor, type Mention } from '../../grounding/index.js';
import type { Operator } from '../../semantic/index.js';
import { countOf, plainColumn, type Clause, type Operand } from './clause.js';
import { condition, isVerb, not, unless, type Negation } from './negation.js';
import { either, many, optional, read, sequence, word, type Parser, type Said } from './parser.js';
import { figure } from './quantities.js';
import { cube, glue, numeric, plainOperand, saying } from './terms.js';

export interface Amount {
  readonly value: number;
  readonly unit?: Mention<'unit'>;
}

export const amount: Parser<Amount> = read(
  sequence(optional(word('unit')), word('number'), optional(word('unit'))),
  ([before, { value }, after]) => (before && after ? undefined : { value, unit: before ?? after }),
);

const MONEY = /^(price|total|amount|cost|fare|fee|salary|budget|balance|revenue)$/;
export const isMoney = (unit?: Mention<'unit'>) => /^[A-Z]{3}$/.test(unit?.of ?? '');
export const holdsMoney = (target: Operand['target']) =>
  target.kind === 'dimension' &&
  target.type === 'number' &&
  !storedUnit(target) &&
  MONEY.test(nameWords(target.name).at(-1) ?? '');

/** The amount in the operand's own unit. With a unit that the operand does not declare, nothing. */
export function inUnitOf(
  { target, quantity }: Operand,
  { value, unit }: Amount,
): number | undefined {
  if (target.kind === 'cube' || quantity.aggregate === 'count_distinct')
    return unit ? undefined : value;
  if (target.kind === 'dimension' && target.type !== 'number') return undefined;
  if (target.format === 'percent') {
    if (unit) return unit.of === 'percent' ? Number(`${value}e-2`) : undefined;
    return Math.abs(value) < 1 ? value : undefined;
  }
  // Beside `budget_millions`, "over 5 million" is not 5,000,000.
  if (/^(thousand|million|billion)$/.test(nameWords(target.name).at(-1) ?? ''))
    return unit || Math.abs(value) >= 1000 ? undefined : value;
  if (!unit) return value;
  const own = storedUnit(target);
  if (!own && isMoney(unit) && holdsMoney(target)) return unit.size === 1 ? value : undefined;
  const factor = own && unitFactor(unit, own);
  return factor && Number((value * factor).toPrecision(15));
}

interface Test {
  readonly operator: Operator;
  readonly amounts: readonly Amount[];
}

export const test = either<Test>(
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

export function comparison(
  operand: Operand,
  { operator, amounts }: Test,
  negated?: Negation,
  isImplied = false,
) {
  const { target } = operand;
  const isBare = target.kind !== 'cube' && !target.currency && holdsMoney(target);
  const assumesCurrency = isBare && amounts.some(({ unit }) => isMoney(unit));
  return condition(
    operand,
    unless(negated, operator),
    amounts.map((each) => inUnitOf(operand, each)),
    { assumesCurrency, isImplied },
  );
}

/** In "how many users had over 10 failures", the number is not the users'. */
const isSaidOf = ({ aggregated }: Operand, words: readonly Said[]) =>
  !aggregated || !words.some((it) => isVerb(it) || /^(with|who)$/.test(it.said));

export const comparisons = either(
  read(sequence(compared, glue, not, test), ([operand, words, negated, found]) =>
    operand.target.kind === 'cube' || !isSaidOf(operand, words)
      ? undefined
      : comparison(operand, found, negated),
  ),
  read(sequence(figure, glue, test), ([operand, words, found]) =>
    operand.target.kind === 'cube' && isSaidOf(operand, words)
      ? comparison(operand, found)
      : undefined,
  ),
  read(sequence(test, glue, compared), ([found, , operand]) => comparison(operand, found)),
  // "Exactly 2 orders".
  read(
    sequence(saying(/^(exactly|only)$/, 'filler', 'link'), word('number'), cube),
    ([, { value }, rows]) => comparison(countOf(rows), { operator: 'in', amounts: [{ value }] }),
  ),
  // "Above age 20".
  read(
    sequence(word('compare'), numeric, optional(word('than')), amount),
    ([{ operator }, found, , one]) => comparison(plainColumn(found), { operator, amounts: [one] }),
  ),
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

/** "A price over 10 and under 20" says its column once. */
export const twoComparisons: Parser<(Clause & { lead?: string[] })[]> = read(
  sequence(numeric, glue, test, word('and'), glue, test),
  ([column, , first, { said }, , second]) => {
    const [one, other] = [first, second].map((found) => comparison(plainColumn(column), found));
    return one && other && [one, { ...other, lead: [said] }];
  },
);

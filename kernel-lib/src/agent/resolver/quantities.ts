import { nameWords, storedUnit, talliedBy } from '../../grounding/index.js';
import type { Cube, Dimension, Measure } from '../../semantic/index.js';
import { countOf, type Clause, type Operand } from './clause.js';
import {
  either,
  many,
  optional,
  read,
  sequence,
  withPlurality,
  word,
  type Parser,
  type Said,
} from './parser.js';
import {
  articles,
  cube,
  cubeRows,
  dimension,
  glue,
  measure,
  measureOperand,
  numeric,
} from './terms.js';

type Aggregator = Said<'aggregate'>;

export interface Figures {
  readonly operands: readonly Operand[];
  /** Conditions that stood inside the phrase, as in "how many cancelled orders". */
  readonly modifiers: readonly Clause[];
}

const ADDITIVE: readonly Measure['type'][] = ['sum', 'count', 'count_distinct'];

/** As a profit is, of revenue and cost. */
const isBalance = ({ type, currency, sql = '' }: Measure) =>
  type === 'number' && currency !== undefined && /^\{[\w.]+\}( [-+] \{[\w.]+\})+$/.test(sql);

function aggregated(
  { aggregate, percentile, said }: Aggregator,
  target: Cube | Dimension | Measure,
): Operand | undefined {
  // The latest price is not the highest.
  const isOfTime = /^(latest|most recent|last|earliest|first)$/.test(said);
  if (isOfTime && !(target.kind === 'dimension' && target.type === 'time')) return undefined;
  if (target.kind === 'cube') return aggregate === 'sum' ? countOf(target) : undefined;
  if (target.kind === 'dimension') {
    const fits =
      target.type === 'number' || (target.type === 'time' && /^m(in|ax)$/.test(aggregate));
    const quantity = {
      member: target.path,
      aggregate,
      ...(percentile !== undefined && { percentile }),
    };
    return fits ? { quantity, target, aggregated: true } : undefined;
  }
  // The column itself stands for a sum that Askbook guessed.
  if (target.inferred && target.type === 'sum') return undefined;
  // The word may only repeat what the measure does anyway: "average revenue" is not revenue.
  const repeats =
    (target.type === aggregate && target.percentile === percentile) ||
    (aggregate === 'sum' && (ADDITIVE.includes(target.type) || isBalance(target))) ||
    (aggregate === 'avg' &&
      target.type === 'number' &&
      (target.format === 'percent' ||
        nameWords(target.name).some((part) => /^(per|average)$/.test(part))));
  return repeats ? measureOperand(target) : undefined;
}

/** "How many engines" may ask for their kinds, where `num_engines` can only be added up. */
const isTally = (column: Dimension) =>
  ![undefined, nameWords(column.name).join()].includes(talliedBy(column)) && !storedUnit(column);

function counted(
  target: Cube | Dimension | Measure,
  distinct: boolean,
  plural: boolean,
  asksTotal: boolean,
): Operand | undefined {
  if (target.kind === 'cube') {
    return !distinct || target.dimensions.some(({ primaryKey }) => primaryKey)
      ? countOf(target)
      : undefined;
  }
  if (target.kind === 'measure') {
    const fits = distinct
      ? target.type === 'count_distinct'
      : (ADDITIVE.includes(target.type) || nameWords(target.name).includes('per')) &&
        !target.format;
    return fits ? measureOperand(target) : undefined;
  }
  if (
    !distinct &&
    plural &&
    target.type === 'number' &&
    (nameWords(target.name).at(-1) === 'count' || (asksTotal && isTally(target)))
  ) {
    return { quantity: { member: target.path, aggregate: 'sum' }, target, aggregated: true };
  }
  // "How many seats" and "how many insured" never ask for the number of different values.
  if (!distinct && (target.type !== 'string' || !plural)) return undefined;
  return {
    quantity: { member: target.path, aggregate: 'count_distinct' },
    target,
    aggregated: true,
  };
}

function listOf<Value>(item: Parser<Value>): Parser<Value[]> {
  const more = read(
    sequence(word('and'), optional(word('and')), articles, item),
    (parts) => parts[3],
  );
  return read(sequence(item, many(more)), ([first, rest]) => [first, ...rest]);
}

const thing = either<Cube | Dimension | Measure>(cube, dimension, measure);

/** "Average and maximum age", "how many different countries", "total number of seats", "order count". */
export function figures(modifier: Parser<Clause>): Parser<Figures> {
  const modifiers = many(modifier);
  const total = read(word('aggregate'), ({ aggregate }) => aggregate === 'sum' || undefined);
  const all = (operands: (Operand | undefined)[], inside: readonly Clause[]) =>
    operands.every((operand) => operand !== undefined)
      ? { operands, modifiers: inside }
      : undefined;
  const moreNumbers = many(read(sequence(word('and'), numeric), ([, found]) => found));
  return either(
    read(
      // "Total orders" counts them; "total inventory" does not.
      sequence(
        listOf(word('aggregate')),
        glue,
        modifiers,
        either<Cube | Dimension | Measure>(cubeRows, dimension, measure),
        moreNumbers,
      ),
      ([words, , inside, first, rest]) =>
        all(
          [first, ...rest].flatMap((target) => words.map((each) => aggregated(each, target))),
          inside,
        ),
    ),
    read(
      sequence(listOf(word('aggregate')), word('count'), articles, numeric),
      ([words, , , target]) =>
        all(
          words.map((each) => aggregated(each, target)),
          [],
        ),
    ),
    read(
      sequence(
        optional(total),
        word('count'),
        articles,
        optional(word('distinct')),
        optional(total),
        modifiers,
        withPlurality(thing),
      ),
      ([sum, { said }, , distinct, , inside, { value, plural }]) =>
        all([counted(value, distinct !== undefined, plural, sum ?? said === 'how many')], inside),
    ),
    read(sequence(cube, word('count')), ([target]) => all([countOf(target)], [])),
  );
}

/** One figure, such as "number of orders" or "average age", with no conditions inside. */
export const figure: Parser<Operand> = read(
  figures(() => []),
  ({ operands }) => (operands.length === 1 ? operands[0] : undefined),
);

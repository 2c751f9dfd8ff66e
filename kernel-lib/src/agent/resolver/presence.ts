import { nameWords } from '../../grounding/index.js';
import type { Dimension } from '../../semantic/index.js';
import { plainColumn, type Clause } from './clause.js';
import { modifier } from './conditions.js';
import { DENYING } from './negation.js';
import { costing, either, many, optional, read, sequence, word, type Parser } from './parser.js';
import { articles, cube, deed, dimension, saying } from './terms.js';

const having = either<unknown>(
  saying(/^(has|have|had|having|with)$/, 'link'),
  sequence(word('aside'), optional(saying(/^(in|at|on)$/, 'link'))),
);
const some = saying(/^(a|an|any|some)$/, 'filler');
const denied = saying(DENYING, 'not');
const atLeastOne = read(
  sequence(word('compare'), word('number')),
  ([{ operator }, { value }]) => (operator === 'gte' && value === 1) || undefined,
);

const lacking = either<unknown>(
  saying(/^no$/, 'not'),
  sequence(saying(/^without$/, 'not'), optional(some)),
  sequence(denied, having, optional(having), optional(some)),
  sequence(
    denied,
    optional(saying(/^been$/, 'filler')),
    optional(saying(/^used$/, 'link')),
    saying(/^(in|on)$/, 'link'),
    saying(/^any$/, 'filler'),
  ),
);

/** "With no loans", "who have placed an order". */
export const related: Parser<Clause[]> = costing(
  either(
    read(sequence(lacking, many(modifier), cube), ([, inside, other]): Clause[] => [
      { kind: 'related', cube: other, exists: false },
      ...inside,
    ]),
    read(
      sequence(optional(sequence(denied, optional(saying(/^been$/, 'filler')))), deed),
      ([denial, other]): Clause[] => [{ kind: 'related', cube: other, exists: !denial }],
    ),
    read(sequence(having, optional(either(some, atLeastOne)), cube), ([, , other]): Clause[] => [
      { kind: 'related', cube: other, exists: true },
    ]),
  ),
  () => 3,
);

/** What follows it is denied of a thing as a whole: "that did not buy Garden products". */
export const denial: Parser<Clause> = costing(
  either<Clause>(
    read(either(denied, saying(/^(no|without)$/, 'not')), () => ({ kind: 'denial' })),
    read(sequence(saying(/^(except|excluding)/, 'not'), articles, cube), ([, , of]) => ({
      kind: 'denial',
      of,
    })),
  ),
  () => 2,
);

/** An amount that is not there may be a zero, and "no discount" a text. */
const canBeAbsent = ({ type, name }: Dimension) =>
  type === 'number'
    ? /^(id|time|date|year)$/.test(nameWords(name).at(-1) ?? '')
    : type !== 'boolean';

function tested(column: Dimension, operator: 'is_null' | 'not_null'): Clause | undefined {
  const { quantity, target } = plainColumn(column);
  const filter = { ...quantity, operator, values: [] };
  return canBeAbsent(column)
    ? {
        kind: 'condition',
        condition: { filter, target, aggregated: false, named: true, isTacit: true },
      }
    : undefined;
}

/** "Without a composer", "that have an email". */
export const filled: Parser<Clause> = costing(
  either(
    read(sequence(lacking, dimension), ([, column]) => tested(column, 'is_null')),
    read(sequence(having, some, dimension), ([, , column]) => tested(column, 'not_null')),
  ),
  () => 3,
);

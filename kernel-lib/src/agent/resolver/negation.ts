import type { Operator } from '../../semantic/index.js';
import type { Clause, Condition, Operand } from './clause.js';
import { optional, read, sequence, word, type Said } from './parser.js';
import { glue } from './terms.js';

const NEGATED: Partial<Record<Operator, Operator>> = {
  in: 'not_in',
  gt: 'lte',
  gte: 'lt',
  lt: 'gte',
  lte: 'gt',
  contains: 'not_contains',
  is_null: 'not_null',
};

export function condition(
  { quantity, target, aggregated }: Operand,
  operator: Operator | undefined,
  values: readonly (string | number | boolean | undefined)[],
  rest: Partial<Condition> = {},
): Clause | undefined {
  if (!operator || !values.every((value) => value !== undefined)) return undefined;
  const filter = { ...quantity, operator, values };
  return { kind: 'condition', condition: { filter, target, aggregated, named: true, ...rest } };
}

const agent = optional(sequence(word('aside'), word('by')));
export const DENYING = /^(not|never|dont|doesnt|didnt|hasnt|havent|hadnt|cannot|cant)$/;
export const isVerb = ({ kind, said }: Said) =>
  kind === 'aside' || /^(has|have|had|having|use[sd]?|using)$/.test(said);

/** In "did not buy" a deed is denied, and in "is not" or "other than" a value. */
export type Negation = 'deed' | 'value';
export const not = optional(
  read(sequence(word('not'), glue, agent), ([{ said }, words]): Negation =>
    DENYING.test(said) && words.some(isVerb) ? 'deed' : 'value',
  ),
);
export const unless = (negated: Negation | undefined, operator: Operator) =>
  negated ? NEGATED[operator] : operator;

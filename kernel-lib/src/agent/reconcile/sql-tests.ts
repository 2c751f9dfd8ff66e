import { expressionsOf } from '../../guard/index.js';
import type { Call, Expression, Literal } from '../../protocol/index.js';
import type { Test } from './facts.js';
import { fixedDate } from './fixed-date.js';

const TURNED: Readonly<Record<string, string>> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
const COMPARISONS =
  /^(=|<>|<|<=|>|>=|in|between|i?like|contains|starts_with|ends_with|prefix|suffix|regexp_matches|~\*?)$/;

export const columnsIn = (expression: Expression) =>
  expressionsOf(expression).filter((each) => each.kind === 'column');
export const callsIn = (expression: Expression) =>
  expressionsOf(expression).filter((each) => each.kind === 'call');
export const literalsIn = (expression: Expression) =>
  expressionsOf(expression).filter((each) => each.kind === 'literal');
export const hasSubquery = (expression: Expression) =>
  expressionsOf(expression).some(({ kind }) => kind === 'subquery');

export function conjunctsOf(each: Expression | undefined): Expression[] {
  if (!each) return [];
  return each.kind === 'call' && each.name === 'and' ? each.args.flatMap(conjunctsOf) : [each];
}

/** True when it is the same for every row. */
export const isFixed = (expression: Expression) =>
  expressionsOf(expression).every(
    (each) => each.kind === 'literal' || (each.kind === 'call' && !each.aggregate && !each.window),
  );

/** Every comparison with fixed values in the expression. */
export function testsIn(expression: Expression, today?: string, negated = false): Test[] {
  if (expression.kind !== 'call') return [];
  const { name, args, aggregate } = expression;
  const inner = [...args, aggregate?.filter ?? []]
    .flat()
    .flatMap((arg) => testsIn(arg, today, negated !== (name === 'not')));
  const own = COMPARISONS.test(name) ? testOf(expression, negated, today) : undefined;
  return own ? [...inner, own] : inner;
}

function testOf({ name, args }: Call, negated: boolean, today?: string): Test | undefined {
  const turned = args.length === 2 && args[0] !== undefined && isFixed(args[0]);
  const [left, ...right] = turned ? args.toReversed() : args;
  const valuesOf = (side: Expression): Literal[] =>
    [fixedDate(side, today) ?? literalsIn(side)].flat();
  const literals = right.filter(isFixed).flatMap(valuesOf);
  if (!left || literals.length === 0) return undefined;
  const isBare = (side: Expression) => side.kind === 'literal' || fixedDate(side, today);
  const operator = turned ? (TURNED[name] ?? name) : name;
  return {
    columns: columnsIn(left),
    operator: name === '<>' ? '=' : operator,
    negated: negated !== (name === '<>'),
    literals,
    subject: right.every(isBare) ? left : undefined,
  };
}

/** `<` or `>`, where the call compares something with a subquery. */
export function contrastOf({ name, args: [left, right] }: Call): string[] {
  if (!(name in TURNED) || !left || !right || hasSubquery(left) === hasSubquery(right)) return [];
  // A subquery on the left is most often the thing compared, as a count of related rows is.
  return hasSubquery(right) ? [name.charAt(0)] : ['<', '>'];
}

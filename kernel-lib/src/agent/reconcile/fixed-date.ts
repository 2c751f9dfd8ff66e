import type { DateTime } from 'luxon';
import { day, GRAINS, isoDay } from '../../grounding/index.js';
import type { Expression, Literal } from '../../protocol/index.js';

/** Works out date arithmetic, such as `current_date - INTERVAL 1 MONTH`, or a part of its result. */
export function fixedDate(expression: Expression, today?: string): Literal | undefined {
  const value = expression.kind === 'call' ? valueOf(expression, today) : undefined;
  if (value === undefined) return undefined;
  if (typeof value === 'number') return { kind: 'literal', type: 'number', value: String(value) };
  return value.isValid ? { kind: 'literal', type: 'text', value: isoDay(value) } : undefined;
}

type Value = DateTime | number | undefined;

function valueOf(expression: Expression | undefined, today?: string): Value {
  if (expression?.kind === 'literal') {
    if (expression.type === 'number') return Number(expression.value);
    return /^\d{4}-\d\d-\d\d$/.test(expression.value) ? day(expression.value) : undefined;
  }
  if (expression?.kind !== 'call') return undefined;
  const { name, args } = expression;
  if (name === 'current_date' || name === 'today') return today ? day(today) : undefined;
  if (name === '+' || name === '-') return sumOf(args, name === '+' ? 1 : -1, today);

  const date = valueOf(args.at(-1), today);
  if (typeof date !== 'object') return undefined;
  if (name === 'cast') return date;
  const unit = unitOf(args.length === 1 ? name : textOf(args[0]));
  if (!unit) return undefined;
  if (name === 'date_trunc') return date.startOf(unit);
  return (name === 'extract' || name === unit) && unit !== 'week' ? date.get(unit) : undefined;
}

function sumOf([left, right]: readonly Expression[], sign: number, today?: string): Value {
  const start = valueOf(left, today);
  const isInterval = right?.kind === 'call' && right.name === 'interval' && right.args.length === 2;
  const amount = valueOf(isInterval ? right.args[0] : right, today);
  const unit = isInterval ? unitOf(textOf(right.args[1])) : 'day';
  if (start === undefined || typeof amount !== 'number' || !unit) return undefined;
  if (typeof start === 'object') return start.plus({ [unit]: sign * amount });
  // Plain arithmetic keeps its own numbers, which the question may have given.
  return left?.kind === 'call' ? start + sign * amount : undefined;
}

const textOf = (expression?: Expression) =>
  expression?.kind === 'literal' ? expression.value.toLowerCase() : '';

const unitOf = (text: string) => GRAINS.find((grain) => grain === text && grain !== 'hour');

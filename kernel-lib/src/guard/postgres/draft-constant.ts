import type { A_Const, Node, TypeCast } from 'libpg-query';
import { call, cast, interval, literal, type Draft } from '../outline/draft.js';
import { namesOf } from './tree.js';

/** The unit of `INTERVAL '3' DAY` is stored as one of these bits. */
const UNITS = new Map([
  [2, 'month'],
  [4, 'year'],
  [8, 'day'],
  [1024, 'hour'],
  [2048, 'minute'],
  [4096, 'second'],
]);

export function draftConstant({ isnull, ival, fval, boolval, sval, bsval }: A_Const): Draft {
  if (isnull) return literal('null', 'null');
  if (boolval) return literal('boolean', String(boolval.boolval ?? false));
  if (ival ?? fval) return literal('number', fval?.fval ?? String(ival?.ival ?? 0));
  return literal('text', sval?.sval ?? bsval?.bsval ?? '');
}

export function draftCast({ arg, typeName }: TypeCast, draft: (node: Node) => Draft): Draft {
  const value = arg ? draft(arg) : literal('null', 'null');
  const type = namesOf(typeName?.names).at(-1) ?? '';
  if (typeName?.arrayBounds) return call('cast', arrayOf(value));
  const [bit] = (typeName?.typmods ?? []).map(draft);
  const unit = type === 'interval' && bit?.kind === 'literal' && UNITS.get(Number(bit.value));
  return unit && value.kind === 'literal' ? interval(`${value.value} ${unit}`) : cast(value, type);
}

/** Reads the simple form of an array constant, such as `'{a,b}'`. */
export function arrayOf(value: Draft): Draft {
  const inside = value.kind === 'literal' && /^\{([^{}"\\]+)\}$/.exec(value.value)?.[1];
  if (!inside) return value.kind === 'literal' ? call('array', value) : value;
  return call('list', ...inside.split(',').map((item) => literal('text', item.trim())));
}

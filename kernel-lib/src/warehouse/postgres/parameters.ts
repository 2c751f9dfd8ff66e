import pg from 'pg';
import { isList, type Parameter } from '../../protocol/index.js';

const { BOOL, INT4, INT8, NUMERIC, TIMESTAMPTZ } = pg.types.builtins;
const INFERRED = 0;
const ARRAY_OF = new Map<number, number>([
  [BOOL, 1000],
  [INT4, 1007],
  [INT8, 1016],
  [NUMERIC, 1231],
  [TIMESTAMPTZ, 1185],
]);

const leaves = (parameter: Parameter): Parameter[] =>
  isList(parameter) ? parameter.flatMap(leaves) : [parameter];

/** The type that the value would have as a literal. Left to the server, `SELECT $1` is text. */
export function parameterType(parameter: Parameter): number {
  if (isList(parameter)) {
    const types = new Set(leaves(parameter).map(parameterType));
    const widest = [NUMERIC, INT8, INT4, BOOL, TIMESTAMPTZ].find((type) => types.has(type));
    return ARRAY_OF.get(widest ?? INFERRED) ?? INFERRED;
  }
  if (typeof parameter === 'boolean') return BOOL;
  if (parameter instanceof Date) return TIMESTAMPTZ;
  if (parameter === null || typeof parameter === 'string') return INFERRED;
  if (typeof parameter === 'number' && !Number.isSafeInteger(parameter)) return NUMERIC;
  const fits = (bits: number) => BigInt.asIntN(bits, BigInt(parameter)) === BigInt(parameter);
  return fits(32) ? INT4 : fits(64) ? INT8 : NUMERIC;
}

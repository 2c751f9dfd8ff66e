import type { Conversion } from '../metric-query.js';
import { refuse } from './refuse.js';
import type { CompiledColumn } from './value.js';

/** What follows a value in SQL to convert it: `/ 60000` is exact where its inverse is not. */
export function scaling({ factor }: Conversion): string {
  if (!(Number.isFinite(factor) && factor > 0))
    refuse(`A unit cannot have the factor ${factor}.`, 'Give a number above zero.');
  const by = Number((factor < 1 ? 1 / factor : factor).toPrecision(15));
  if (by === 1) return '';
  // Times a whole number, an integer column could overflow.
  return factor < 1 ? ` / ${by}` : ` * ${Number.isInteger(by) ? by.toFixed(1) : by}`;
}

export function inUnit(column: CompiledColumn, unit: Conversion): CompiledColumn {
  if (unit.name === '%') return { ...column, format: undefined, unit: '%' };
  if (unit.factor === 1) return column;
  const { name, title, member } = column;
  const suffix = unit.name.toLowerCase().replaceAll(/\W/g, '');
  return {
    name: `${name}_in_${suffix}`,
    // A column that is called `milliseconds` is no longer in them.
    title: `${title.replace(/(?<= )(milliseconds|seconds|minutes|hours)$/, 'time')} in ${unit.name}`,
    member,
    unit: unit.name,
  };
}

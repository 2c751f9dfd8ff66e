import { isIsoDate } from './dates.js';
import type { Calculation, Conversion, Filter, MetricQuery } from './metric-query.js';

export const OPERATORS: Readonly<Record<Filter['operator'], string>> = {
  in: 'is',
  not_in: 'is not',
  gt: 'is over',
  gte: 'is at least',
  lt: 'is under',
  lte: 'is at most',
  between: 'is from',
  contains: 'contains',
  not_contains: 'does not contain',
  starts_with: 'starts with',
  ends_with: 'ends with',
  is_null: 'is empty',
  not_null: 'is not empty',
};
const TIME_OPERATORS = {
  gt: 'is after',
  gte: 'is on or after',
  lt: 'is before',
  lte: 'is on or before',
};

export function unitText(unit?: Conversion): string {
  if (!unit || unit.factor === 1) return '';
  const { name, factor } = unit;
  const by = Number((factor < 1 ? 1 / factor : factor).toPrecision(7));
  return `, in ${name} (${factor < 1 ? 'divided' : 'multiplied'} by ${by})`;
}

export function placesText({
  count,
  skip = 0,
  withTies,
}: NonNullable<MetricQuery['limit']>): string {
  const places = count === 1 ? `Place ${skip + 1}` : `Places ${skip + 1} to ${skip + count}`;
  return (skip > 0 ? places : `First ${count}`) + (withTies ? ', with any that tie' : '');
}

export function testText({ operator, values }: Filter): string {
  const words = isIsoDate(values[0]) ? { ...OPERATORS, ...TIME_OPERATORS } : OPERATORS;
  const list = operator.endsWith('null')
    ? ''
    : values.join(operator === 'between' ? ' to ' : ' or ');
  return `${words[operator]} ${list}`.trim();
}

export function calculationText(calculation: Calculation): string {
  switch (calculation.kind) {
    case 'share':
      return 'Share of the total';
    case 'previous':
      return `Change from one ${calculation.offset} earlier`;
    case 'running':
      return 'Running total';
    case 'rolling':
      return `Rolling window of ${calculation.periods} periods`;
  }
}

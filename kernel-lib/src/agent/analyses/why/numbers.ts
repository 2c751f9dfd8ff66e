import { currencySymbol } from '../../../protocol/index.js';
import { percent } from '../../../semantic/index.js';
import type { Outcome } from './investigate.js';

/** The table has the cents of larger figures. */
const WHOLE_FROM = 1000;

const digits = (value: number, least = 0) =>
  value.toLocaleString(
    'en',
    Math.abs(value) < 1 && least === 0
      ? { maximumSignificantDigits: 3 }
      : {
          minimumFractionDigits: least,
          maximumFractionDigits: Math.abs(value) < WHOLE_FROM ? 2 : 0,
        },
  );

/** Without its sign, which the sentence gives. */
export const roughPercent = (share: number) =>
  percent(Math.abs(share), Math.abs(share) < 0.1 ? 1 : 0);

/** A `level` is a value of the metric, and a `size` a difference of two. */
export function writers({ metric }: Outcome) {
  const symbol = currencySymbol({ ...metric, type: 'number', nativeType: '' });
  const level = (value: number | null) => {
    if (value === null) return 'no value';
    if (metric.format === 'percent') return `${digits(value * 100)}%`;
    const places = symbol && !Number.isInteger(value) && Math.abs(value) < WHOLE_FROM ? 2 : 0;
    return `${value < 0 ? '-' : ''}${symbol}${digits(Math.abs(value), places)}${metric.unit ? ` ${metric.unit}` : ''}`;
  };
  const size = (value: number) =>
    metric.format === 'percent'
      ? `${digits(Math.abs(value) * 100)} points`
      : level(Math.abs(value));
  return { level, size, signed: (value: number) => (value < 0 ? '-' : '+') + size(value) };
}

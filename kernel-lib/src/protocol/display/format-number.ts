import type { Column } from '../table.js';
import { isIdName, isMeasureName } from './column-names.js';

type Digits = number | string;

const DECIMAL = /^-?\d+(\.\d+)?$/;

/** One way of writing all of a column's numbers, so that their digits line up. */
export function numberFormatter(
  column: Column,
  values: readonly Digits[],
): (value: Digits) => string {
  if (!column.format && namesThings(column, values)) return String;
  const percent = column.format === 'percent';
  const scaled = (value: Digits) => (percent ? Number((+value * 100).toPrecision(15)) : value);
  const symbol = currencySymbol(column);
  const write = digitWriter(column, values.map(scaled));
  return (value) => {
    if (typeof value === 'string' && !DECIMAL.test(value)) return value;
    const digits = write(scaled(value)).replace(
      /^(-?)(\d+)/,
      (_, sign: string, whole: string) => sign + symbol + whole.replace(/\B(?=(\d{3})+$)/g, ','),
    );
    const signed = column.role === 'change' && +value > 0 ? `+${digits}` : digits;
    return percent ? `${signed}%` : signed;
  };
}

/** What goes before an amount, such as `$` or `CHF `; empty unless the currency is known. */
export function currencySymbol({ format, currency = '' }: Column): string {
  if (format !== 'currency' || !/^[A-Za-z]{3}$/.test(currency)) return '';
  return new Intl.NumberFormat('en', { style: 'currency', currency })
    .format(0)
    .replace(/[\d.]/g, '')
    .replace('\u00a0', ' ');
}

function namesThings({ name, role }: Column, values: readonly Digits[]): boolean {
  if (role === 'total' || role === 'previous' || role === 'change') return false;
  if (!values.every((value) => Number.isInteger(+value))) return false;
  if (isIdName(name)) return true;
  // Four digits may be a year, a clock time or a flight, and read well without a separator.
  return !isMeasureName(name) && values.every((value) => Math.abs(+value) < 10_000);
}

function digitWriter(column: Column, values: readonly Digits[]): (value: Digits) => string {
  const exact = /^(decimal|numeric)/i.test(column.nativeType) && column.format !== 'percent';
  const scale = exact ? /,\s*(\d+)\)/.exec(column.nativeType)?.[1] : undefined;
  const least = column.format === 'currency' && !values.every(Number.isInteger) ? 2 : 0;
  if (scale !== undefined) {
    const places = Math.max(least, +scale <= 4 ? +scale : 0);
    return (value) => pad(String(value), places);
  }
  let places = least;
  let largest = 0;
  let quotient = false;
  for (const value of values) {
    if (!Number.isFinite(+value)) continue;
    largest = Math.max(largest, Math.abs(+value));
    if (Number.isInteger(value)) continue;
    const text = String(value);
    const decimals = text.split('.')[1]?.length ?? 0;
    // A long tail comes from division or binary floats. A short one was stored or asked for.
    quotient ||= exact ? decimals >= 12 : decimals > 7 || (decimals > 2 && text.length > 13);
    places = Math.max(places, decimals);
  }
  if (!quotient) return (value) => pad(String(value), places <= 4 ? places : least);
  return (value) => round(value, largest < 1 && !column.format ? 4 : 2);
}

function pad(digits: string, places: number): string {
  if (places === 0 || !DECIMAL.test(digits)) return digits;
  const [whole = '', fraction = ''] = digits.split('.');
  return `${whole}.${fraction.padEnd(places, '0')}`;
}

function round(value: Digits, places: number): string {
  const size = Math.abs(+value);
  if (size >= 1e13) return String(value);
  if (size > 0 && size < (places > 2 ? 0.01 : 0.1)) return String(Number((+value).toPrecision(3)));
  const text = (+value).toFixed(places);
  // 99.9996 is not all of something.
  const whole = Math.abs(+text);
  const short = (whole === 1 || whole === 100) && whole - size > 1e-10;
  return short ? round(value, places + 1) : text;
}

import { listed } from '../semantic/index.js';
import type { Check } from './define/check.js';
import type { CheckState, CheckUnit } from './run.js';

export const STATE_MARKS: Readonly<Record<CheckState, string>> = {
  green: '✓ green',
  amber: '! amber',
  red: '✗ red',
};

export const MOST_NAMED = 3;
/** A value in the data may run to pages. */
export const LONGEST_LABEL = 200;

export function formatObserved(value: number | null, unit: CheckUnit): string {
  if (value === null) return '–';
  const digits = (number: number) =>
    number.toLocaleString(
      'en',
      Math.abs(number) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
    );
  // 99.97% is not all of something.
  if (unit === 'share') return value > 0.999 && value < 1 ? '99.9%' : `${digits(value * 100)}%`;
  if (unit === 'hours' && value >= 72) return `${digits(value / 24)} days`;
  const text = digits(unit === 'hours' ? Math.round(value * 10) / 10 : value);
  const isCounted = ['rows', 'hours', 'columns'].includes(unit);
  return `${text} ${isCounted && text === '1' ? unit.slice(0, -1) : unit}`.trim();
}

/** The words after a count, such as "failing rows", in the singular after 1. */
export const impactWords = ({ count, words }: { count: number; words: string }) =>
  Math.round(count) === 1 ? words.replace(/\b(row|failure)s\b/, '$1') : words;

export function windowWords({ days }: Check): string {
  return days === undefined ? '' : days === 1 ? ' yesterday' : ` in the last ${days} days`;
}

/** What failing rows do, as a verb phrase. */
export function faultOf({ written }: Check, columns: readonly string[], isOne = false): string {
  const verb = (plural: string, singular = `${plural}s`) => (isOne ? singular : plural);
  const [has, any] = [verb('have', 'has'), listed(columns, MOST_NAMED, 'or')];
  switch (written.kind) {
    case 'nulls':
      return `${verb('lack')} ${any}`;
    case 'duplicates':
      return `${verb('repeat')} an earlier ${listed(columns, MOST_NAMED)}`;
    case 'accepted_values':
      return `${has} ${any} other than ${listed(written.values, MOST_NAMED, 'or')}`;
    case 'range': {
      const ends = [written.min && `below ${written.min}`, written.max && `above ${written.max}`];
      return `${has} ${any} ${ends.filter(Boolean).join(' or ')}`;
    }
    case 'references':
      return `${verb('find')} no match in ${written.to}`;
    default:
      return `${verb('break')} the rule`;
  }
}

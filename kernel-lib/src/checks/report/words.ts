import { day, holdsCountries, lastDayBefore, type Window } from '../../grounding/index.js';
import { formatCount, shorten } from '../../protocol/index.js';
import type { Explanation } from '../taxonomy/taxonomy.js';
import { formatObserved, LONGEST_LABEL } from '../wording.js';

/** Always with one decimal, so that a column of rates lines up. */
export const rateWords = (rate: number | null) =>
  rate !== null && rate >= 0.001 && rate <= 0.999
    ? `${(rate * 100).toFixed(1)}%`
    : formatObserved(rate, 'share');

export function figure(value: number | null, unit: string): string {
  // A check of the schema counts the columns that differ, and not those that there are.
  if (unit === 'columns' && value !== null) return `${formatCount(value)} changed`;
  return unit === 'share' ? rateWords(value) : formatObserved(value, unit);
}

export const whole = (count: number) => formatCount(Math.round(count));

/** Such as `5 Mar`, which no country reads as another day. */
export function dayWords(date: string, withYear = false): string {
  return day(date).toFormat(withYear ? 'd LLL yyyy' : 'd LLL');
}

export function spanWords({ from, before }: Window): string {
  const last = lastDayBefore(before);
  return from === last ? dayWords(from) : `${dayWords(from)} to ${dayWords(last)}`;
}

/** `country PK, os_version 15` as a reader would say it: `country Pakistan (PK), os version 15`. */
export function placeWords(label: string): string {
  const countries = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  return shorten(label, LONGEST_LABEL).replace(
    /(?<=^|, )(\w+) ([A-Z]{2}(?=$|, ))?/g,
    (_, name: string, code?: string) => {
      const country = code && holdsCountries({ name, title: '' }) ? countries.of(code) : undefined;
      return `${name.replaceAll('_', ' ')} ${country ? `${country} (${code ?? ''})` : (code ?? '')}`;
    },
  );
}

export function segmentsOf(explanation: Explanation | undefined) {
  return (explanation?.segments ?? []).map((segment) => ({
    ...segment,
    label: `${placeWords(segment.traits.join(', '))}${segment.isMix ? ' (its share of the rows changed)' : ''}`,
  }));
}

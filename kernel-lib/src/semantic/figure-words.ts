import pluralize from 'pluralize';
import { formatCount } from '../protocol/index.js';

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${pluralize(noun, count)}`;
}

/** The first items, then "3 more". One item past `most` is named, as that takes no more room. */
export function firstOf(items: readonly string[], most: number): readonly string[] {
  const rest = items.length - most;
  return rest > 1 ? [...items.slice(0, most), `${formatCount(rest)} more`] : items;
}

/** Such as "a, b and 3 more". */
export function listed(
  items: readonly string[],
  most = Infinity,
  word: 'and' | 'or' = 'and',
): string {
  const type = word === 'and' ? 'conjunction' : 'disjunction';
  return new Intl.ListFormat('en-GB', { type }).format(firstOf(items, most));
}

/** Something is never rounded to nothing, nor nearly all to all. */
export function percent(share: number, decimals = 1): string {
  const [rounded, step] = [Number((share * 100).toFixed(decimals)), 10 ** -decimals];
  if (rounded === 0 && share > 0) return `under ${step}%`;
  if (rounded === 100 && share < 1 - 1e-9) return `over ${100 - step}%`;
  return `${(rounded || 0).toLocaleString('en')}%`;
}

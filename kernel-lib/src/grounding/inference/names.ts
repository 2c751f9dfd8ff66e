import pluralize from 'pluralize';
import { splitName } from '../../protocol/index.js';

export function plainTitle(name: string): string {
  return (splitName(name).join(' ') || name).replace(/^./u, (first) => first.toUpperCase());
}

const LAYER_WORDS = new Set('dim dimension fact fct stg raw ref tbl table lkp lookup'.split(' '));

/** What one row of a table is: `dim_order_items` holds an `order item`. */
export function rowWords(tableName: string): string[] {
  const words = splitName(tableName);
  const telling = words.filter((word) => !LAYER_WORDS.has(word));
  return (telling.length > 0 ? telling : words).map((word) => pluralize.singular(word));
}

/** The tag that starts every one of the names, as `l_` does in `l_orderkey` and `l_quantity`. */
export function sharedTag(names: readonly string[]): string {
  if (names.length < 3) return '';
  let tag = names[0] ?? '';
  for (const name of names) while (!name.startsWith(tag)) tag = tag.slice(0, -1);
  if (tag.includes('_')) return tag.slice(0, tag.lastIndexOf('_') + 1);
  return tag.length > 1 && !names.includes(tag) ? tag : '';
}

import { nameWords } from '../../grounding/index.js';
import type { Facts, UsedColumn } from './facts.js';

/** The columns of a sum that is money taken: a stored total, or a price times a quantity. */
export function sumsTakings({ aggregates }: Facts): UsedColumn[] {
  return aggregates.flatMap(({ name, columns }) => {
    const nouns = columns.map((column) => nameWords(column.name).at(-1)).sort();
    const isStored = columns.every((column) => /^(total|amount)$/i.test(column.name));
    const fits = /^price (quantity|qty)$/.test(nouns.join(' ')) || (isStored && nouns.length === 1);
    return name === 'sum' && fits ? columns : [];
  });
}

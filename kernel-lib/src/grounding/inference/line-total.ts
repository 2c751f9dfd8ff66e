import { nameWords } from '../words.js';
import type { Field, Relation } from './relation.js';

export const LINE_TOTAL = 'total price times quantity';

/** The price and quantity of a bill's line, where no other column bears on what the line came to. */
export function lineFactors({ fields, table }: Relation): Field[] | undefined {
  const named = (pattern: RegExp) =>
    fields.filter(({ column }) => pattern.test(nameWords(column.name).join(' ')));
  const factors = [
    named(/^(unit price|price each|price per unit)$/),
    named(/^(quantity|qty)( ordered| sold)?$/),
  ];
  const isLine = /\b(order|invoice|sale)( (line|item|detail|line item))?$/.test(
    nameWords(table.name).join(' '),
  );
  const isPlain = named(/\b(discount|disc|rebate|amount|total|subtotal|revenue)\b/).length === 0;
  return isLine && isPlain && factors.every(([one, more]) => one?.column.type === 'number' && !more)
    ? factors.flat()
    : undefined;
}

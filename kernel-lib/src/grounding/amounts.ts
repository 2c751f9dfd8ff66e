import type { Cube } from '../semantic/index.js';
import { nameWords } from './words.js';

const AMOUNTS =
  /^(sale|revenue|income|earning|profit|cost|expense|spend|payment|refund|fee|tax|salary|budget|target|quota|donation)$/;

/** True where the table's name alone, as in "sales by region", asks for a sum and not for a count of rows. */
export function namesAnAmount({ name, measures }: Cube): boolean {
  const noun = nameWords(name).at(-1) ?? '';
  return (
    AMOUNTS.test(noun) ||
    measures.some((each) => each.type === 'sum' && nameWords(each.name).at(-1) === noun)
  );
}

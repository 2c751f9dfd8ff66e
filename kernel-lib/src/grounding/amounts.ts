import type { Cube } from '../semantic/index.js';
import { nameWords } from './words.js';

const AMOUNTS =
  /^(sale|revenue|income|earning|profit|cost|expense|spend|payment|refund|fee|tax|salary|budget|donation)$/;

/** True where the table's name alone, as in "sales by region", asks for a sum and not for a count of rows. */
export function namesAnAmount({ name, dimensions }: Cube): boolean {
  const noun = nameWords(name).at(-1) ?? '';
  return (
    AMOUNTS.test(noun) ||
    dimensions.some((each) => each.type === 'number' && nameWords(each.name).join() === noun)
  );
}

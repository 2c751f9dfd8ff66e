import type { Cube, Measure } from '../semantic/index.js';
import { nameWords } from './words.js';

const AMOUNTS =
  /^(sale|revenue|income|earning|profit|cost|expense|spend|payment|refund|fee|tax|salary|budget|target|quota|donation)$/;

export function measuresMoney({ name, currency, format }: Measure): boolean {
  const words = nameWords(name);
  return (
    currency !== undefined ||
    format === 'currency' ||
    words.join() === 'total' ||
    words.some((word) => word === 'amount' || AMOUNTS.test(word))
  );
}

/** In `visits.visits`, a row is a day or a page, and not a visit. */
export function namesOwnFigure({ name, dimensions }: Cube): boolean {
  return dimensions.some(
    (each) =>
      each.type === 'number' && !each.primaryKey && each.name.toLowerCase() === name.toLowerCase(),
  );
}

/** True where the table's name alone, as in "sales by region", asks for a sum and not for a count of rows. */
export function namesAnAmount(cube: Cube): boolean {
  const noun = nameWords(cube.name).at(-1) ?? '';
  return (
    AMOUNTS.test(noun) ||
    namesOwnFigure(cube) ||
    cube.measures.some((each) => each.type === 'sum' && nameWords(each.name).at(-1) === noun)
  );
}

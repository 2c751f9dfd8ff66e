import { nameWords, storedUnit } from '../../grounding/index.js';
import type { Cube, Dimension } from '../../semantic/index.js';
import { against, benchmark } from './benchmarks.js';
import { plainColumn, type Clause } from './clause.js';
import {
  amount,
  comparison,
  holdsMoney,
  inUnitOf,
  isMoney,
  test,
  type Amount,
} from './comparisons.js';
import { modifier } from './conditions.js';
import { costing, either, read, sequence, word, type Parser } from './parser.js';

/** "Taller than 2 metres" is about a height, whatever else is in metres. */
const plainTest: typeof test = (lattice, at) =>
  test(lattice, at).filter(({ used }) =>
    used.every((said) => said.kind !== 'compare' || !said.about || said.said === 'longer than'),
  );

const mark = benchmark(modifier);

/** "Older than 30": the adjective names the column, in whichever of these cubes has one. */
export function implied(cubes: readonly Pick<Cube, 'dimensions'>[]): Parser<Clause> {
  return either(
    ...cubes.map(({ dimensions }) =>
      read(sequence(word('compare'), amount), ([{ operator, about }, one]) => {
        const of = about && impliedColumn(dimensions, about, one);
        return of && comparison(plainColumn(of), { operator, amounts: [one] });
      }),
    ),
    ...cubes.map(({ dimensions }) =>
      read(sequence(word('compare'), mark), ([{ operator, about }, found]) => {
        const of = about && !found.column && impliedColumn(dimensions, about);
        return of ? against(of, operator, found) : undefined;
      }),
    ),
    ...cubes.map(({ dimensions }) =>
      costing(
        read(plainTest, (found) => {
          const of = soleHolder(dimensions, found.amounts);
          return of ? comparison(plainColumn(of), found, undefined, true) : undefined;
        }),
        () => 3,
      ),
    ),
  );
}

/** "Parcels over 5 kg" goes by the one column in such a unit. "Over 5 days" may be an age. */
function soleHolder(dimensions: readonly Dimension[], amounts: readonly Amount[]) {
  const last = amounts.at(-1);
  if (!last?.unit || /^(time|percent)$/.test(last.unit.of)) return undefined;
  if (isMoney(last.unit)) return soleMoney(dimensions);
  const [found, rival] = dimensions.filter(
    (each) => each.public && inUnitOf(plainColumn(each), last) !== undefined,
  );
  return rival ? undefined : found;
}

/** What "invoices over $15" goes by. Beside a quantity, a price is not what the row came to. */
function soleMoney(dimensions: readonly Dimension[]): Dimension | undefined {
  const [found, rival] = dimensions.filter((each) => each.currency ?? holdsMoney(each));
  const hasQuantity = dimensions.some(({ name }) => /quantity|qty|units/i.test(name));
  return found?.public && /price|total|amount/i.test(found.name) && !rival && !hasQuantity
    ? found
    : undefined;
}

export function impliedColumn(
  dimensions: readonly Dimension[],
  about: readonly string[],
  size?: Amount,
): Dimension | undefined {
  const numbers = dimensions.filter(
    (each) => each.type === 'number' && (!size || inUnitOf(plainColumn(each), size) !== undefined),
  );
  // A column called `minute` is a time of day, where one called `minutes` is a length.
  const isAbout = (each: Dimension, word: string) =>
    nameWords(each.name).includes(word) &&
    (!/second|minute/.test(word) || storedUnit(each) !== undefined);
  const [found, rival] =
    about
      .map((word) => numbers.filter((each) => isAbout(each, word)))
      .find(({ length }) => length > 0) ?? [];
  return rival ? undefined : found;
}

import type { Sides } from './moments.js';
import type { Slice, Trait } from './suspects.js';

/** One value with its share of an amount's change. */
export interface Lump extends Trait {
  readonly share: number;
}

/** Of the change, and of the side on which the value is small. */
const [LEAST_OF_CHANGE, MOST_OF_SIDE] = [0.6, 0.2];

/** A small value that carries most of the change, as one huge order does. No test need bear it out. */
export function lumpAmong(slices: readonly Slice[], whole: Sides): Lump | undefined {
  const change = whole.after.sum - whole.before.sum;
  const side = change > 0 ? 'before' : 'after';
  return slices
    .filter((slice) => slice[side].mass <= MOST_OF_SIDE * whole[side].mass)
    .map(({ dimension, value, before, after }) => ({
      ...{ dimension, value },
      share: (after.sum - before.sum) / change,
    }))
    .filter(({ share }) => whole[side].mass > 0 && share >= LEAST_OF_CHANGE && share <= 1.5)
    .sort((a, b) => Number((b.share - a.share).toFixed(6)))[0];
}

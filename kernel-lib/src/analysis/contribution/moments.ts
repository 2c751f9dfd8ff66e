/** An `amount` is a sum of values. A `ratio` is that sum over a sum of bases. */
export type Form = 'amount' | 'ratio';

export const MOMENTS = ['rows', 'sum', 'mass', 'squares', 'base', 'baseSquares', 'cross'] as const;

/**
 * All that the tests need to know of some rows. `mass` adds the values without their signs, and
 * `cross` adds each value times its base. Each adds up, so a remainder needs no query.
 */
export type Moments = Readonly<Record<(typeof MOMENTS)[number], number>>;

/** The two things compared: periods, or segments. */
export interface Sides<T = Moments> {
  readonly before: T;
  readonly after: T;
}

export function momentsFrom(read: (name: keyof Moments) => number): Moments {
  return Object.fromEntries(MOMENTS.map((name) => [name, read(name)])) as Moments;
}

export const NOTHING = momentsFrom(() => 0);

export function sumOf(all: readonly Moments[]): Moments {
  return momentsFrom((name) => all.reduce((total, each) => total + each[name], 0));
}

function less(whole: Moments, part: Moments): Moments {
  return momentsFrom((name) => {
    const left = whole[name] - part[name];
    // What is left of equal sums is rounding, and must not be divided by.
    return Math.abs(left) < 1e-11 * Math.abs(whole[name]) ? 0 : left;
  });
}

export function restOf(whole: Sides, part: Sides): Sides {
  return { before: less(whole.before, part.before), after: less(whole.after, part.after) };
}

export function mapSides({ before, after }: Sides, change: (rows: Moments) => Moments): Sides {
  return { before: change(before), after: change(after) };
}

export function pooled({ before, after }: Sides): Moments {
  return sumOf([before, after]);
}

/** NaN for a ratio with no base. */
export function valueOf({ sum, base }: Moments, form: Form): number {
  if (form === 'amount') return sum;
  return base === 0 ? NaN : sum / base;
}

export function changeOf({ before, after }: Sides, form: Form): number {
  return valueOf(after, form) - valueOf(before, form);
}

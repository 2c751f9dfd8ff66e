import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lumpAmong } from '../../../kernel-lib/src/analysis/contribution/lump.js';
import { amountContrast } from '../../../kernel-lib/src/analysis/contribution/amount-contrast.js';
import { sumOf } from '../../../kernel-lib/src/analysis/contribution/moments.js';
import { chanceOf } from '../../../kernel-lib/src/analysis/contribution/noise.js';
import { rateContrast } from '../../../kernel-lib/src/analysis/contribution/ratio-contrast.js';
import { balanced, rounder, splitChange } from '../../../kernel-lib/src/analysis/index.js';

const trials = (sum, base) => ({
  rows: base,
  sum,
  mass: sum,
  squares: sum,
  base,
  baseSquares: base,
  cross: sum,
});
const rows = (count, each) => ({
  ...trials(0, 0),
  rows: count,
  sum: count * each,
  mass: count * Math.abs(each),
  squares: count * each ** 2,
});
const wholeOf = (...parts) => ({
  before: sumOf(parts.map(({ before }) => before)),
  after: sumOf(parts.map(({ after }) => after)),
});

describe('splitting a change', () => {
  it('calls a shift of weight mix, and a change of rate rate', () => {
    const [low, high] = splitChange(
      [
        { before: trials(10, 100), after: trials(30, 300) },
        { before: trials(50, 100), after: trials(60, 100) },
      ],
      'ratio',
    );
    expect(low.rate).toBe(0);
    expect(low.mix).toBeCloseTo(0.25 * (0.1 - 0.2625), 12);
    expect(high.rate).toBeCloseTo(0.375 * 0.1, 12);
    expect(low.effect + high.effect).toBeCloseTo(0.225 - 0.3, 12);
  });

  it('adds up for any parts, new and vanished ones too', () => {
    const side = fc
      .tuple(fc.integer({ min: -500, max: 500 }), fc.nat(40))
      .map(([sum, base]) => trials(sum, base));
    const parts = fc.array(fc.record({ before: side, after: side }), {
      minLength: 1,
      maxLength: 6,
    });
    fc.assert(
      fc.property(parts, (some) => {
        const { before, after } = wholeOf(...some);
        fc.pre(before.base > 0 && after.base > 0);
        const change = after.sum / after.base - before.sum / before.base;
        const effects = splitChange(some, 'ratio');
        expect(effects.reduce((total, { mix, rate }) => total + mix + rate, 0)).toBeCloseTo(
          change,
          8,
        );
      }),
      { seed: 8 },
    );
  });

  it('leaves no dust of binary arithmetic', () => {
    const effects = balanced(
      [{ effect: 0.1 + 0.2 }, { effect: 0.69999999999999 }],
      1,
      rounder(100),
    );
    expect(effects).toEqual([{ effect: 0.3 }, { effect: 0.7 }]);
  });
});

describe('a fair share', () => {
  it.each([
    ['positive', 5],
    ['negative', -5],
  ])('of %s amounts is to grow like the rest', (_, each) => {
    const part = { before: rows(1000, each), after: rows(1500, each) };
    const { z, excess } = amountContrast(
      part,
      wholeOf(part, { before: rows(200, 9), after: rows(300, 9) }),
    );
    expect(z).toBeCloseTo(0, 5);
    expect(excess).toBeCloseTo(0, 6);
  });

  it.each([
    ['the same points', [1000, 2000], [3000, 4000]],
    ['the same factor', [1000, 2000], [3000, 6000]],
    ['the same factor of the shortfall', [9000, 8000], [7000, 4000]],
  ])('of a rate may be %s', (_, own, others) => {
    const [part, rest] = [own, others].map(([before, after]) => ({
      before: trials(before, 1e4),
      after: trials(after, 1e4),
    }));
    expect(rateContrast(part, wholeOf(part, rest)).z).toBeCloseTo(0, 5);
  });
});

it.each([
  [2.228, 10, 0.05],
  [3.85, 20, 0.001],
  [3.551, 40, 0.001],
])('gives the tail of t = %d at %d degrees of freedom', (z, freedom, chance) => {
  expect(chanceOf(2 * z, { dispersion: 4, freedom }) / chance).toBeCloseTo(1, 2);
});

it('finds the small value that carries a change, and none in a broad one', () => {
  const of = (sum) => ({ sum, mass: sum });
  const sides = (before, after) => ({ before: of(before), after: of(after) });
  const slice = (value, before, after) => ({ dimension: 0, value, ...sides(before, after) });
  const lumpy = [slice('a', 90, 190), slice('b', 10, 910)];
  expect(lumpAmong(lumpy, sides(100, 1100))).toEqual({ dimension: 0, value: 'b', share: 0.9 });
  expect(lumpAmong([slice('a', 90, 990), slice('b', 10, 110)], sides(100, 1100))).toBeUndefined();
  expect(lumpAmong([slice('a', 100, 100), slice('b', 900, 0)], sides(1000, 100)).value).toBe('b');
});

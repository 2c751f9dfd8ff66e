import { expect, test } from 'vitest';
import { chanceOfCorrelation } from '../../../kernel-lib/src/analysis/index.js';

// Two-sided critical values of Student's t.
test.each([
  [1, 12.706, 0.05],
  [2, 4.303, 0.05],
  [3, 5.841, 0.01],
  [10, 2.228, 0.05],
  [25, 2.787, 0.01],
  [1e6, 1.96, 0.05],
])('with %d degrees of freedom, t = %d has a chance of %d', (degrees, t, chance) => {
  const r = t / Math.sqrt(t * t + degrees);
  expect(chanceOfCorrelation(-r, degrees + 2)).toBeCloseTo(chance, 3);
});

test('a perfect line is no accident, unless two points make it', () => {
  expect(chanceOfCorrelation(1, 5)).toBeCloseTo(0, 12);
  expect(chanceOfCorrelation(1, 2)).toBe(1);
});

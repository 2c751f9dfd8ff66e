import { expect, test } from 'vitest';
import { counted, datesText, listed, percent } from '../../../kernel-lib/src/semantic/index.js';

test('a count has its noun in the right number', () => {
  expect([counted(1, 'row'), counted(0, 'row'), counted(1200, 'category')]).toEqual([
    '1 row',
    '0 rows',
    '1,200 categories',
  ]);
});

test('a long list is cut, but never by one item', () => {
  expect(listed([...'abc'], 2, 'or')).toBe('a, b or c');
  expect(listed([...'abcd'], 2)).toBe('a, b and 2 more');
});

test.each([
  [0, 1, '0%'],
  [0.0002, 1, 'under 0.1%'],
  [0.1234, 1, '12.3%'],
  [0.997, 0, 'over 99%'],
  [0.9997, 1, 'over 99.9%'],
  [1, 0, '100%'],
  [12.5, 0, '1,250%'],
])('%d with %d decimals is %s', (share, decimals, text) => {
  expect(percent(share, decimals)).toBe(text);
});

test.each([
  [{ from: '2026-02-01', before: '2026-03-01' }, '2026-02-01 to 2026-02-28'],
  [{ from: '2026-02-01', before: '2026-02-02' }, '2026-02-01'],
  [{ from: '2026-02-01' }, 'from 2026-02-01'],
  [{ before: '2026-01-01' }, 'through 2025-12-31'],
])('%o is %s', (period, text) => {
  expect(datesText(period)).toBe(text);
});

import { expect, test } from 'vitest';
import { rowType, toResult } from '../../../kernel-lib/src/kernel/results/to-result.js';

const table = (names, ...rows) => ({
  columns: names.map((name) => ({ name, type: 'number' })),
  rows,
});

test('a repeated name never takes the name of another column', () => {
  const { rows } = toResult(table(['a', 'a', 'a_1'], [1, 2, 3]));
  expect(rows).toEqual([{ a: 1, a_2: 2, a_1: 3 }]);
});

test('a number column is typed by what it holds', () => {
  const type = rowType(
    table(['a', 'b', 'c', 'd'], [1, 1, '9007199254740993', null], [null, 'NaN', null, null]),
  );
  expect(type).toBe('{ "a": number; "b": number | string; "c": string; "d": number }');
});

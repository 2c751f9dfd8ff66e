import { expect, test } from 'vitest';
import { rowType, withUniqueNames } from '../../../kernel-lib/src/kernel/results/result.js';

const table = (names, ...rows) => ({
  columns: names.map((name) => ({ name, type: 'number' })),
  rows,
});

test('a repeated name never takes the name of another column', () => {
  const { columns } = withUniqueNames(table(['a', 'a', 'a_2', 'a']));
  expect(columns.map(({ name }) => name)).toEqual(['a', 'a_3', 'a_2', 'a_4']);
});

test('a number column is typed by what it holds', () => {
  const type = rowType(
    table(['a', 'b', 'c', 'd'], [1, 1, '9007199254740993', null], [null, 'NaN', null, null]),
  );
  expect(type).toBe('{ "a": number; "b": number | string; "c": string; "d": number }');
});

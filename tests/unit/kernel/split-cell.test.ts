import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readArguments, toInput } from '../../../kernel-lib/src/kernel/magics/read-arguments.js';
import { splitCell } from '../../../kernel-lib/src/kernel/magics/split-cell.js';

const NAMES = ['sql', 'ask', 'tables', 'model'];
const kinds = (cell) =>
  splitCell(cell, NAMES)
    .map((part) => part.name ?? 'code')
    .join(' ');

test.each([
  ['%tables\r\n%sql select 1\r\n', 'tables sql'],
  ['// why\n/* so\n%tables */\n# and\n-- also\n  %sql select 1', 'sql'],
  ['f()\n%tables\ng()', 'code tables code'],
  ['f()\n%sqll select 1', 'code sqll'],
  ['f()\n%%sql\nselect 1\n%tables', 'code sql'],
  ['%sql select \\\n1\nf()', 'sql code'],
  ["%ask what's `this?\n%tables", 'ask tables'],
  ['const t = `a\n%sql b ${`\n%tables`}\n%tables`\n%model', 'code model'],
  ["const quote = /[`'(]/, half = 1 / 2; // `\n%tables", 'code tables'],
  ['if (n) /`/.test(s);\n%tables', 'code tables'],
  ["f(n.in / 2, // '(\nn)\n%tables", 'code tables'],
  ['const half = n! / 2; // `\n%tables', 'code tables'],
  ['const odd = n\n%two', 'code'],
  ['const odd = n\n  % 2', 'code'],
  ['f(n\n%model\n)', 'code'],
  ['const s = "x = %sql"', 'code'],
  ['#!/usr/bin/env node\n', ''],
])('%j has the parts: %s', (cell, expected) => {
  expect(kinds(cell)).toBe(expected);
});

const sql = {
  name: 'sql',
  argument: { key: 'sql', form: 'text', required: true },
  options: [
    { key: 'rowCap', flag: '--row-cap', type: 'number' },
    { key: 'dryRun', flag: '--dry-run', type: 'boolean' },
  ],
  queries: true,
};
const connect = { ...sql, argument: { key: 'sources', form: 'words' } };
const inputOf = (command, cell) =>
  toInput(command, readArguments(command, splitCell(cell, NAMES)[0]), { DB: 'a b' });

test.each([
  [
    '%sql --row-cap 50_000 --into=r --dry-run select 1',
    { rowCap: 50000, dryRun: true, sql: 'select 1' },
  ],
  ['%sql select 1 --row-cap 5', { sql: 'select 1 --row-cap 5' }],
  ['%%sql --monthly totals\nselect 1', { sql: '--monthly totals\nselect 1' }],
  ['%%sql\n--row-cap 5\nselect 1', { sql: '--row-cap 5\nselect 1' }],
])('%j has known options only at its start', (cell, expected) => {
  expect(inputOf(sql, cell)).toEqual(expected);
});

test('options may also follow words and questions, outside quotes', () => {
  const ask = { ...sql, argument: { key: 'question', form: 'text' } };
  expect(inputOf(connect, '%connect a.csv --row-cap 5 "b --dry-run.csv"')).toEqual({
    rowCap: 5,
    sources: ['a.csv', 'b --dry-run.csv'],
  });
  expect(inputOf(ask, "%sql O'Brien's  sales --dry-run --other")).toEqual({
    dryRun: true,
    question: "O'Brien's  sales --other",
  });
  expect(inputOf(ask, '%%sql sales\nby day --dry-run')).toEqual({
    question: 'sales\nby day --dry-run',
  });
  expect(() => inputOf(connect, '%connect a.csv --other')).toThrow('--other is not an option');
});

test('words keep apostrophes and backslashes', () => {
  const cell = String.raw`%connect O'Brien's.csv C:\data\x.csv "a b.csv" c\ d.csv $DB '$DB'`;
  expect(inputOf(connect, cell).sources).toEqual([
    "O'Brien's.csv",
    'C:\\data\\x.csv',
    'a b.csv',
    'c d.csv',
    'a b',
    '$DB',
  ]);
});

const awkward = fc.constantFrom(...'\'"`\\${}%?/*()=; \n\ré😀x');
const anyText = fc.string({ unit: awkward, maxLength: 30 });

test('any text after %% is taken as typed', () => {
  const property = fc.property(anyText, (text) => {
    expect(inputOf(sql, `%%sql\na${text}z`)).toEqual({ sql: `a${text}z` });
  });
  fc.assert(property, { seed: 1 });
});

test.each(['(\n', '/[', '%sql \\\n'])('a cell of %j, 100,000 times over, is split', (piece) => {
  expect(splitCell(piece.repeat(100_000), NAMES)).toHaveLength(1);
});

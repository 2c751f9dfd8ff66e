import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseChecks, readChecks } from '../../../kernel-lib/src/checks/index.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const read = (text) => readChecks(join(scratchFolder({ 'checks.yaml': text }), 'checks.yaml'));

test.each([
  ['kind: null_check, table: t', /expected one of volume, freshness/],
  ['table: t', /"kind" is missing/],
  ['kind: nulls, table: t, colum: a', /Did you mean "column"/],
  ['kind: nulls, table: t', /"column" is missing/],
  ['kind: nulls, table: t, column: a, red: 0.05', /Write a share with %/],
  ['kind: nulls, table: t, column: a, red: "1,5%"', /expected an amount/],
  ['kind: nulls, table: t, column: a, red: {}', /expected above, below/],
  ['kind: nulls, table: t, column: a, time: at', /Add "days"/],
  ['kind: volume, table: t, red: 100', /least or the most/],
  ['kind: volume, table: t, amber: 100', /least or the most/],
  ['kind: volume, table: t, red: { fall: 0.5 }', /expected a percentage/],
  ['kind: volume, table: t, red: { below: 50% }', /fall: 50%/],
  ['kind: freshness, table: t', /no limit/],
  ['kind: freshness, table: t, red: 2', /no length of time/],
  ['kind: range, table: t, column: a', /no ends/],
  ['kind: metric, metric: m', /no limit/],
  ['kind: sql, table: t', /either "sql" or "fails_when"/],
  ['kind: sql, sql: SELECT 1, days: 7', /takes no "days"/],
  ['name: first, kind: volume, table: t', /name first is that of line 3 too/],
])('{ %s } is refused with its file and line', async (check, message) => {
  const failure = read(
    `version: 1\nchecks:\n  - { name: first, kind: volume, table: t }\n  - { ${check} }\n`,
  );
  await expect(failure).rejects.toThrow(/checks.yaml, line 4: /);
  await expect(failure).rejects.toThrow(message);
});

test('a later version is refused', async () => {
  await expect(read('version: 2\n')).rejects.toThrow(/line 1: The file has version 2/);
});

test('values stay as they were typed', async () => {
  const cell =
    'kind: accepted_values\ntable: t\ncolumn: 2024\nvalues: [1.10, NO, 007, 1e3, true, 0x1F]';
  expect((await parseChecks(cell)).checks).toMatchObject([
    { columns: ['2024'], written: { values: ['1.10', 'NO', '007', '1e3', 'true', '0x1F'] } },
  ]);
});

test("a cell's lines are counted from its magic", async () => {
  await expect(parseChecks('- kind: volume\n  tabel: t')).rejects.toThrow('The cell, line 3:');
});

import { expect, test } from 'vitest';
import { sessionWith } from './loading.js';

const SIZE = 15_000;
const lines = Array.from({ length: SIZE }, (_, at) => `Zoë ${at},2024-01-15,${(at * 37) % 801}`);
const sum = lines.reduce((all, line) => all + Number(line.split(',')[2]), 0);

/** Naming a row to keep has every row staged. */
async function loadBothWays(content) {
  const results = [];
  for (const options of [{}, { keepRows: '1' }]) {
    const { load, sql } = sessionWith({ 't.csv': content });
    const { tables } = await load('t.csv', options);
    const { rows } = await sql('SELECT count(*), sum(n) FROM t');
    results.push({ figures: rows[0], notes: tables[0].notes.toSorted() });
  }
  return results;
}

test.each([
  ['a total', [...lines, `Total,,${sum}`], SIZE],
  ['a gap, a total and a note', [...lines, '', `Total,,${sum}`, 'Source: ledger', ''], SIZE],
  ['a total that is off', [...lines, `Total,,${sum + 99_999}`], SIZE],
  ['a gap further up, and a total', [...lines.toSpliced(9000, 0, ''), `Total,,${sum}`], SIZE],
  ['a firm that is named like a total', [...lines, 'Total Energies,2024-01-16,0'], SIZE + 1],
  ['a quoted total inside a value', [...lines, `"A\nTotal,,${sum}\n",2024-01-16,0`], SIZE + 1],
])('a large file that ends in %s is read as if every row were weighed', async (_, body, count) => {
  const [quick, staged] = await loadBothWays(['name,day,n', ...body].join('\r\n'));
  expect(quick.figures).toEqual([count, sum]);
  expect(quick).toEqual(staged);
});

test('a column named rowid does not decide which rows close the table', async () => {
  const body = lines.map((line, at) => `${line},${at * 2}`);
  const [quick] = await loadBothWays(['name,day,n,rowid', ...body, `Total,,${sum},`].join('\n'));
  expect(quick.figures).toEqual([SIZE, sum]);
});

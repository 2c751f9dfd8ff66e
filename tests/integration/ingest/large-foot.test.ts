import { expect, test } from 'vitest';
import { loaded } from './loading.js';
import { useLoaded } from './loading-together.js';

// Enough to pass 256 KiB, above which a file is read in one pass.
const SIZE = 12_000;
const lines = Array.from({ length: SIZE }, (_, at) => `Zoë ${at},2024-01-15,${(at * 37) % 801}`);
const sum = lines.reduce((all, line) => all + Number(line.split(',')[2]), 0);

async function summary({ name, sql, tables }) {
  const { rows } = await sql(`SELECT count(*), sum(n) FROM ${name}`);
  return { figures: rows[0], notes: tables[0].notes.toSorted() };
}

const ENDINGS = [
  ['a total', [...lines, `Total,,${sum}`], SIZE],
  ['a gap, a total and a note', [...lines, '', `Total,,${sum}`, 'Source: ledger', ''], SIZE],
  ['a total that is off', [...lines, `Total,,${sum + 99_999}`], SIZE],
  ['a gap further up, and a total', [...lines.toSpliced(9000, 0, ''), `Total,,${sum}`], SIZE],
  ['a firm that is named like a total', [...lines, 'Total Energies,2024-01-16,0'], SIZE + 1],
  ['a quoted total inside a value', [...lines, `"A\nTotal,,${sum}\n",2024-01-16,0`], SIZE + 1],
];
const files = ENDINGS.map(([, body]) => ({ content: ['name,day,n', ...body].join('\r\n') }));
const quickAt = useLoaded(files);
// Naming a row to keep has every row staged.
const stagedAt = useLoaded(files.map((file) => ({ ...file, options: { keepRows: '1' } })));

test.each(ENDINGS.map(([title, , count], at) => [title, count, at]))(
  'a large file that ends in %s is read as if every row were weighed',
  async (_, count, at) => {
    const [quick, staged] = [await summary(await quickAt(at)), await summary(await stagedAt(at))];
    expect(quick.figures).toEqual([count, sum]);
    expect(quick).toEqual(staged);
  },
);

test('a column named rowid does not decide which rows close the table', async () => {
  const body = lines.map((line, at) => `${line},${at * 2}`);
  const table = await loaded(['name,day,n,rowid', ...body, `Total,,${sum},`].join('\n'));
  expect((await summary(table)).figures).toEqual([SIZE, sum]);
});

import { expect, test } from 'vitest';
import { csv, grid, loaded, workbook } from './loading.js';
import { testLoaded } from './loading-together.js';

const UNEVEN = grid(`
  Region | Sales | | Product | Units
  East | 10 | | Tea | 1
  West | 20 | | Jam | 2
  Total | 30 | | Oil | 5
   | | | Rye | 4
   | | | Total | 12`);

test.each([
  ['t.csv', csv(UNEVEN)],
  ['t.xlsx', workbook({ Sheet1: UNEVEN })],
])(
  'tables side by side in %s keep their own rows and lose their own totals',
  async (file, content) => {
    const { names, rows, sql, said } = await loaded(content, {}, file);
    expect(names).toEqual(['Product', 'Units']);
    expect(rows.flat()).toEqual(['Tea', 1, 'Jam', 2, 'Oil', 5, 'Rye', 4]);
    expect((await sql('FROM t_2')).rows.flat()).toEqual(['East', 10, 'West', 20]);
    expect(said).toContain('one of 2 tables side by side, from column 4');
  },
);

test('two lists of the same things in different orders are not paired by row', async () => {
  const { rows, sql } = await loaded('Area,Plan,,Area,Sold\nEast,10,,West,1\nWest,20,,East,2\n');
  expect(rows.flat()).toEqual(['East', 10, 'West', 20]);
  expect((await sql('FROM t_2')).rows.flat()).toEqual(['West', 1, 'East', 2]);
});

test('a small table beside a large one is found', async () => {
  const beside = ['Tea,1', 'Jam,2'];
  const lines = Array.from(
    { length: 20_000 },
    (_, at) => `Shop ${at},${at % 7},,${beside[at] ?? ','}`,
  );
  const { tables } = await loaded(`Shop,Sales,,Product,Units\n${lines.join('\n')}\n`);
  expect(tables.map(({ rowCount }) => rowCount)).toEqual([20_000, 2]);
});

testLoaded(
  [
    [
      'figures alone follow the gap',
      'Area,Q1,Q2,,Q3,Q4\nEast,1,2,,3,4\nWest,5,6,,7,8\nNorth,9,1,,,\n',
    ],
    ['only some records fill the right', 'Job,Cost,,Payer,Paid\nA,1,,Kim,1\nB,2,,,\nC,4,,Lee,3\n'],
    [
      'the left is written once for several rows',
      'Job,Cost,,Part,Count\nA,1,,Nut,1\n,,,Pin,2\nC,4,,Rod,3\n',
    ],
    ['both sides have the same rows', 'Job,Cost,,Payer,Paid\nA,1,,Kim,1\nB,2,,Ola,2\nC,4,,Lee,3\n'],
  ],
  (_, content) => ({ content }),
)('an empty column splits nothing where %s', ({ tables }) => {
  expect(tables.map(({ rowCount }) => rowCount)).toEqual([3]);
});

test('a header row that is given makes them one table', async () => {
  const { names } = await loaded(csv(UNEVEN), { headerRow: '1' });
  expect(names).toEqual(['Region', 'Sales', 'Product', 'Units']);
});

const EVEN = 'Region,Sales,,Product,Units\nEast,10,,Tea,1\nWest,20,,Jam,2\n';

test.each([
  ['a title', `By region,,,By product,\n${EVEN}`],
  ['a total', `${EVEN}Total,30,,Total,3\n`],
])('tables of one height are parted where each has %s', async (_, content) => {
  const { rows, sql } = await loaded(content);
  expect(rows.flat()).toEqual(['East', 10, 'West', 20]);
  expect((await sql('FROM t_2')).rows.flat()).toEqual(['Tea', 1, 'Jam', 2]);
});

test('with no such sign, every answer says so until the option settles it', async () => {
  expect((await loaded(EVEN)).notices).toEqual([expect.stringContaining('--side-by-side split')]);
  expect((await loaded(EVEN, { sideBySide: 'split' })).tables).toHaveLength(2);
  const { names, notices } = await loaded(EVEN, { sideBySide: 'join' });
  expect([names.length, notices]).toEqual([4, []]);
});

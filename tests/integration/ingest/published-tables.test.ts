import { expect, test } from 'vitest';
import { csv, grid, loaded, sessionWith, workbook } from './loading.js';
import { testLoaded } from './loading-together.js';

const RECORDS = 'Avon,5214,4711\nBute,1873,2209\nCork,6642,3187\n';
const ROWS = [
  ['Avon', 5214, 4711],
  ['Bute', 1873, 2209],
  ['Cork', 6642, 3187],
];

testLoaded(
  [
    ['Area,2021 (r),2022*\n', ['Area', '2021 (r)', '2022*']],
    ['Area,Men,Women\n1,2,3\n', ['Area', 'Men', 'Women']],
    ['Area,Men,Women\n(1),(2),(3)\n', ['Area', 'Men', 'Women']],
    [',13729,10107\nArea,Men,Women\n', ['Area', 'Men', 'Women']],
  ],
  (header) => ({ content: header + RECORDS }),
)('the names are found in %j', (found, _, names) => {
  expect(found).toMatchObject({ names, rows: ROWS });
});

testLoaded([
  ['Item,100,250,500\nNut,1.21,1.13,1.02\nBolt,2.45,2.31,2.17\n', ['Item', '100', '250', '500'], 2],
  ['Area,10%,50%,90%\nAvon,211,452,983\nBute,187,399,874\n', ['Area', '10%', '50%', '90%'], 2],
  ['Nut,10,20,50\nBolt,20,30,40\nPin,5,10,70\n', ['column1', 'column2', 'column3', 'column4'], 3],
  ['a,b,c\n1,2,3\n4,5,6\n', ['a', 'b', 'c'], 2],
  [
    'Title,Output\nSeries ID,AB12\nPreUnit,\nUnit,%\nRelease date,14-02-2024\nNotes,\n2022,1.5\n2023,2.5\n2023 Q1,0.5\n',
    ['column1', 'Output'],
    3,
  ],
  [
    ',year,2022,2023\n,,net,net\nregion,item,,\nEast,Nut,11,12\nWest,Nut,17,19\n',
    ['region', 'item', '2022 net', '2023 net'],
    2,
  ],
  [
    'Price,Close,Open\nTicker,AB,AB\nDate,,\n2024-01-15,1.5,2.5\n2024-01-16,1.5,2.5\n',
    ['Date', 'Close', 'Open'],
    2,
  ],
  [
    'Made by,admin,2024-01-05\n\nName,Team,Desk\nAl,Ops,A\nBo,Ops,B\nCy,IT,C\nCount: 3,,\n',
    ['Name', 'Team', 'Desk'],
    3,
  ],
  [
    'Stock,,Page 1\nItem,Bin,Qty\nNut,A,4\nPin,B,9\nStock,,Page 2\nItem,Bin,Qty\nCap,C,7\n',
    ['Item', 'Bin', 'Qty'],
    3,
  ],
  ['"id,name,n"\n"1,Al,4"\n"2,""Bo, Jr"",9"\n', ['id', 'name', 'n'], 2],
  ['"Last, First"\n"Ash, Al"\n"Birch, Bo"\n', ['Last, First'], 2],
])('%j has its names and records', ({ names, rows, said }, _, expected, count) => {
  expect([names, rows.length], said).toEqual([expected, count]);
});

test('lines that a sheet holds in one column are split', async () => {
  const lines = grid(`Area,Men,Women\n${RECORDS}`);
  expect((await loaded(workbook({ lines }), {}, 't.xlsx')).rows).toEqual(ROWS);
});

test.each([
  ['Year,Month,Units', (n) => [2023, n, 100 + n * n]],
  ['id,name,units', (n) => [n, n === 3 ? null : `Item ${n}`, 100 + n * n]],
])('under %s, 3 is no total of 1 and 2', async (header, row) => {
  const rows = [1, 2, 3, 4, 5, 6].map(row);
  expect((await loaded(`${header}\n${csv(rows)}`)).rows).toEqual(rows);
});

const districts = (count) =>
  Array.from({ length: count }, (_, at) => [
    `D${at}`,
    1000 + ((at * at * 7919) % 8209),
    1000 + ((at * at * at * 613) % 7723),
  ]);
const sumOf = (name, rows) => [
  name,
  ...[1, 2].map((at) => rows.reduce((sum, row) => sum + row[at], 0)),
];
const table = (rows) => csv([['Area', 'Men', 'Women'], ...rows]);

test.each([
  ['above', 9],
  ['below', 9],
  ['above', 2401],
])('regions %s their %i districts are dropped', async (place, count) => {
  const all = districts(count);
  const framed = (name, members, rows = members) =>
    place === 'above' ? [sumOf(name, members), ...rows] : [...rows, sumOf(name, members)];
  // The last region has one district.
  const regions = all.flatMap((_, at) => (at % 4 ? [] : framed(`R${at}`, all.slice(at, at + 4))));
  const { sql } = await loaded(table(framed('Land', all, regions)));
  const { rows, notices } = await sql('SELECT count(*), sum(Men) FROM t');
  expect([rows, notices]).toEqual([[[count, sumOf('', all)[1]]], []]);
});

test('a long list loses no row to a chance sum', async () => {
  const rows = districts(1500).map(([name, men]) => [name, men]);
  const { tables, notices } = await loaded(csv([['Area', 'Men'], ...rows]));
  expect([tables[0].rowCount, notices]).toEqual([1500, []]);
});

test('a payment that settles the invoices above it stays', async () => {
  const lines = [
    'Invoice,1234.56',
    'Invoice,871.13',
    'Payment,2105.69',
    'Invoice,412.37',
    'Invoice,96.41',
    'Payment,508.78',
  ];
  const { rows } = await loaded(
    `Date,Kind,Amount\n${lines.map((line) => `2024-01-15,${line}\n`).join('')}`,
  );
  expect(rows).toHaveLength(6);
});

const SIX = districts(6);

testLoaded(
  [
    ['2,3', [sumOf('Union', SIX), sumOf('Zone', [SIX[1], SIX[4]]), ...SIX]],
    ['2', [['Rate', 1.08, 1.09], ...SIX, sumOf('Total', SIX)]],
    ['9', [...SIX, sumOf('Total', SIX), ['Abroad', 12, 19]]],
    ['3', [SIX[0], ['of which: rural', 12, 19], ...SIX.slice(1)]],
  ],
  (_, rows) => ({ content: table(rows) }),
)('every answer doubts rows %s, which a sum might have to leave out', ({ notices }, doubted) => {
  expect(notices).toEqual([expect.stringContaining(`--drop-rows ${doubted} `)]);
});

test('regions and income groups among countries are in doubt, and no country is', async () => {
  const names = `Chad,Chile,Central African Republic,Euro area,France,High income,India,Japan,Kenya,Peru,South Africa,South Asia,Spain`;
  const rows = names.split(',').map((name, at) => `${name},${(at + 3) ** 5 % 9973}\n`);
  const content = `Country,People\n${rows.join('')}`;
  expect((await loaded(content)).notices).toEqual([expect.stringContaining('--drop-rows 5,7,13 ')]);
  const mended = await loaded(content, { dropRows: '5,7,13' });
  expect(mended).toMatchObject({ rows: { length: 10 }, notices: [] });
});

test('what is worked out from the total is dropped with it', async () => {
  const { rows } = await loaded(table([...SIX, sumOf('Total', SIX), ['Growth', 0.04, 0.07]]));
  expect(rows).toEqual(SIX);
});

test('each spelling of a date or an amount is read', async () => {
  const cells = [
    ['Mar 16, 2023 2:11:12 AM PST', '2023-03-16 10:11:12'],
    ['03/16/2023 05:11:12 -05:00', '2023-03-16 10:11:12'],
    ['Thu Mar 16 11:11:12 CET 2023', '2023-03-16 10:11:12'],
    ['Thu Mar 16 10:11:12 2023', '2023-03-16 10:11:12'],
    ['Thu Mar 16 2023 15:41:12 GMT+0530 (India Standard Time)', '2023-03-16 10:11:12'],
    ['16-MAR-23 10.11.12.000000000 PM', '2023-03-16 22:11:12'],
    ['16MAR2023:10:11:12', '2023-03-16 10:11:12'],
    ['03/16/2023 1:05 p.m.', '2023-03-16 13:05:00'],
    ['16. 3. 2023', '2023-03-16 00:00:00'],
    ['2023. 03. 16.', '2023-03-16 00:00:00'],
    ['kr. 8.506,80', 8506.8],
    ['€ 447,-', 447],
    ['-447,-', -447],
    ["'-85.5", -85.5],
  ];
  const { sql, said } = await loaded(
    csv([cells.map((_, at) => `v${at}`), cells.map(([cell]) => cell)]),
  );
  const values = cells.map(([, value], at) =>
    typeof value === 'number'
      ? `v${at}`
      : `strftime(make_timestamp(epoch_us(v${at})), '%Y-%m-%d %H:%M:%S')`,
  );
  const { rows, text } = await sql(`SELECT ${values.join()} FROM t`);
  expect(rows, `${said} ${text}`).toEqual([cells.map(([, value]) => value)]);
});

test('a triangle is a minus only in Japanese, and suppressed figures are null', async () => {
  const { rows } = await loaded('key,前年差,change,cases\na,△100,▲5,(D)\nb,20,7,12\nc,3,8,x\n');
  expect(rows).toEqual([
    ['a', -100, '▲5', null],
    ['b', 20, '7', 12],
    ['c', 3, '8', null],
  ]);
});

testLoaded(
  [
    ['West ,2024-01-15,1', 1],
    ['Total,2024-01-15,16000', 1],
    ['East,2024-01-15,1', 2],
  ],
  (late) => ({
    content: `region,day,n\n${'West,2024-01-15,1\n'.repeat(16_000)}${late}\nWest,2024-01-16,1\n`,
  }),
)(
  'a large column of a few values is still checked for a late %s',
  async ({ name, sql }, _, regions) => {
    expect((await sql(`SELECT count(DISTINCT region) FROM ${name}`)).rows).toEqual([[regions]]);
  },
);

const QUARTERS = [
  ['Q4 2023', 'Q1 2024'],
  ['2023Q4', '2024Q1'],
  ['2023-q4', '2024-q1'],
  ['Q42023', 'Q12024'],
];
const prices = (first, second) => ({ content: `Base 2015=100,Price\n${first},7\n${second},9\n` });

testLoaded(QUARTERS, prices)('quarters such as %s stay text', ({ rows, said }, first) => {
  expect(rows[0]).toEqual([first, 7]);
  expect(said).toContain('--types "Base 2015=100=date"');
});

testLoaded(QUARTERS, (...quarters) => ({
  ...prices(...quarters),
  options: { types: 'Base 2015=100=date,Price=text' },
}))('quarters such as %s are dates when asked', ({ rows }) => {
  expect(rows).toEqual([
    ['2023-10-01', '7'],
    ['2024-01-01', '9'],
  ]);
});

const UNSETTLED =
  'Site,Cost,Kind\nAvon,51,Plan\nBute,18,\nCork,64,\nDeal,47,Actual\nEton,22,\nFife,31,\n';

test('no figure rests on a column that may name each group once, until --fill settles it', async () => {
  const { sql, load, session } = sessionWith({ 't.csv': UNSETTLED });
  await load('t.csv');
  const planned = "SELECT sum(Cost) FROM t WHERE Kind = 'Plan'";
  for (const answer of [
    await sql(planned),
    await sql('SELECT k, sum(Cost) FROM (SELECT Kind AS k, Cost FROM t) GROUP BY ALL'),
    await sql("SELECT sum(CASE Kind WHEN 'Plan' THEN Cost END) FROM t"),
    await sql('SELECT sum(Cost) OVER (PARTITION BY Kind) FROM t'),
    await sql("SELECT sum(Cost) FROM t JOIN (SELECT 'Plan' AS Kind) USING (Kind)"),
    await sql('PIVOT t ON Kind IN (Plan) USING sum(Cost)'),
    await session.run('ask', { question: 'total cost for Plan' }),
  ])
    expect.soft(answer).toMatchObject({ rows: [], text: expect.stringContaining('--fill Kind') });
  expect(await sql('SELECT sum(Cost) FROM t')).toMatchObject({ rows: [[233]], notices: [] });
  expect((await sql('FROM t')).notices.join()).toContain('--fill Kind');
  expect((await session.run('check', { propose: true })).status).toBe('answered');
  for (const [fill, cost] of Object.entries({ none: 51, Kind: 133 })) {
    await load('t.csv', { fill });
    expect(await sql(planned)).toMatchObject({ rows: [[cost]], notices: [] });
  }
});

test('a variable keeps the doubts of the file that it was made from', async () => {
  const amounts = `Id,Amount\n${Array.from({ length: 20 }, (_, at) => `a${at},2\n`).join('')}b,ask\n`;
  const { sql, load, session } = sessionWith({ 't.csv': UNSETTLED, 'u.csv': amounts });
  await load('t.csv');
  await load('u.csv');
  await session.bindResult('whole', await sql('FROM t'));
  await session.bindResult('renamed', await sql('SELECT Site, Cost, Kind AS k FROM whole'));
  await session.bindResult('costs', await sql('SELECT Site, Cost FROM t'));
  await session.bindResult('paid', await sql('FROM u'));
  await load('t.csv', { fill: 'Kind' });

  const refusal = { rows: [], text: expect.stringMatching(/--fill Kind.*set the variable again/s) };
  expect(await sql("SELECT sum(Cost) FROM whole WHERE Kind = 'Plan'")).toMatchObject(refusal);
  expect(await sql('SELECT k, sum(Cost) FROM renamed GROUP BY k')).toMatchObject(refusal);
  expect((await sql("SELECT Cost FROM renamed WHERE Site = 'Bute'")).rows).toEqual([[18]]);
  expect(await sql('SELECT sum(Cost) FROM costs')).toMatchObject({ rows: [[233]], notices: [] });
  expect((await sql('SELECT sum(Amount) FROM paid')).notices).toEqual([
    expect.stringMatching(/^paid: It was made from u\. .*Amount/),
  ]);

  await session.bindResult('whole', await sql('FROM t'));
  const planned = await sql("SELECT sum(Cost) FROM whole WHERE Kind = 'Plan'");
  expect(planned).toMatchObject({ rows: [[133]], notices: [] });
});

test('--fill knows a column without a name by the one that it gets', async () => {
  const { rows } = await loaded(',Site,Cost\nWest,Avon,51\n,Bute,18\n', { fill: 'column1' });
  expect(rows[1]).toEqual(['West', 'Bute', 18]);
});

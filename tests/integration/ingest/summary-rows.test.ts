import { describe, expect, test } from 'vitest';
import { csv, loaded } from './loading.js';
import { testLoaded } from './loading-together.js';

// Past 2000 rows, a table's ends and suspects are weighed. Past 256 KiB, a file is read in one pass.
describe.each([
  ['a text file', 100, ''],
  ['a text file', 6000, ' with its harbour and its market towns'],
  ['a sheet', 2100, ''],
])('%s with %i rows', (kind, size, padding) => {
  const rows = Array.from({ length: size }, (_, at) => [
    `Area ${at % 50}${padding}`,
    at === size / 2 ? 9001 : 100 + ((at * 37) % 801),
  ]);
  const sumOf = (some) => some.reduce((total, [, amount]) => total + amount, 0);
  const sum = sumOf(rows);
  const all = ['All areas', sum];
  const average = ['Average', Number((sum / size).toFixed(2))];
  const rest = 1000 - (sum % 1000);
  const groups = Array.from({ length: size / 20 }, (_, at) => rows.slice(at * 20, at * 20 + 20));
  const pivot = groups.flatMap((group, at) => [
    [`Region ${at}`, sumOf(group)],
    ...group,
    ['Idle', 0],
  ]);
  const keeps = (title, last) => [
    `keeps a last row ${title}`,
    [...rows, last],
    size + 1,
    sum + last[1],
  ];

  testLoaded(
    [
      ['drops a closing sum', [...rows, all]],
      ['drops a closing mean', [...rows, average]],
      ['drops a sum and then a mean', [...rows, all, average]],
      ['drops a sum under any name', [...rows, ['Company', sum]]],
      ['drops a mean and then a sum', [...rows, average, all]],
      ['drops a mean and then a sum under any name', [...rows, average, ['Company', sum]]],
      ['drops a run of statistics', [...rows, ['Min', 100], ['Max', 9001], average]],
      ['drops an opening sum', [all, ...rows]],
      ['drops a total that is off, but exceeds every row', [...rows, ['Total', 9500]]],
      [
        'drops a round sum under any name',
        [...rows, ['Rest', rest], ['Company', sum + rest]],
        size + 1,
        sum + rest,
      ],
      ["drops a pivot table's group rows", pivot, size + groups.length],
      ['drops those and its grand total', [...pivot, ['Grand Total', sum]], size + groups.length],
      keeps('that is named like a sum', ['All areas', 512]),
      keeps('that is named like a mean', ['Average', 7]),
      keeps('that is one off the sum', [rows[7][0], sum + 1]),
      keeps('that is named a total, but is less than a row', ['Total', 5000]),
    ],
    (_, body) => {
      const table = [['area', 'amount'], ...body];
      return kind === 'a sheet' ? { sheet: table } : { content: csv(table) };
    },
  )('%s', async ({ name, sql }, _title, _body, count = size, total = sum) => {
    expect((await sql(`SELECT count(*), sum(amount) FROM ${name}`)).rows).toEqual([[count, total]]);
  });
});

testLoaded(
  [
    ['A,20010\nB,16005\nC,20005\nCompany,56020', 3],
    ['A,10\nB,12\nC,9\nD,11\nE,8\nF,13\nG,7\nFirm,70', 7],
  ],
  (body) => ({ content: `name,n\n${body}\n` }),
)('a sum that cannot be chance is dropped: %j', ({ rows }, _, count) => {
  expect(rows).toHaveLength(count);
});

testLoaded([
  'name,n\nA,10\nB,20\nC,30\nD,60\n',
  'name,n\nMen,123\nWomen,456\nPersons,579\n',
  'name,kind,n\nA,x,20011\nB,y,16005\nC,x,20005\nCompany,any,56021\n',
])(
  'a sum that may be a record stays, and every answer says so: %j',
  ({ rows, notices }, content) => {
    expect(rows).toHaveLength(content.trim().split('\n').length - 1);
    expect(notices).toEqual([expect.stringMatching(/might be a total.*--drop-rows/)]);
  },
);

testLoaded([
  'rating,n\nBest,10\nGood,30\nFair,20\nAverage,20\nPoor,5\n',
  'name,n\nAl,1\nBo,0\nCy,0\nDi,0\nEd,1\n',
  'name,n\nAl,4\nBo,7\nMin,2\nMax,9\n',
])('records stay with no doubt: %j', ({ rows, notices }, content) => {
  expect([rows.length, notices]).toEqual([content.trim().split('\n').length - 1, []]);
});

test('a charge that the only total includes stays, and every answer says so', async () => {
  const { rows, notices } = await loaded(
    'Item,Qty,Amount\nNut,2,20\nBolt,4,80\n,VAT,21\n,Total,121\n',
  );
  expect(rows.map((row) => row[2])).toEqual([20, 80, 21]);
  expect(notices).toEqual([expect.stringMatching(/row 4 \("VAT"\).*--drop-rows 4/)]);
});

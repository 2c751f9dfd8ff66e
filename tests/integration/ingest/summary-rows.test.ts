import { describe, expect, test } from 'vitest';
import { csv, loaded, workbook } from './loading.js';

describe.each([
  ['t.csv', 100],
  ['t.csv', 40_000],
  ['t.xlsx', 2500],
])('%s with %i rows', (file, size) => {
  const rows = Array.from({ length: size }, (_, at) => [
    `Area ${at % 50}`,
    at === size / 2 ? 9001 : 100 + ((at * 37) % 801),
  ]);
  const sumOf = (some) => some.reduce((total, [, amount]) => total + amount, 0);
  const sum = sumOf(rows);
  const all = ['All areas', sum];
  const average = ['Average', Number((sum / size).toFixed(2))];
  const countAndSum = async (body) => {
    const table = [['area', 'amount'], ...body];
    const content = file === 't.csv' ? csv(table) : workbook({ Sheet1: table });
    const { sql } = await loaded(content, {}, file);
    return (await sql('SELECT count(*), sum(amount) FROM t')).rows[0];
  };

  test.each([
    ['a closing sum', [...rows, all]],
    ['a closing mean', [...rows, average]],
    ['a sum and then a mean', [...rows, all, average]],
    ['a sum under any name', [...rows, ['Company', sum]]],
    ['a mean and then a sum', [...rows, average, all]],
    ['a mean and then a sum under any name', [...rows, average, ['Company', sum]]],
    ['a run of statistics', [...rows, ['Min', 100], ['Max', 9001], average]],
    ['an opening sum', [all, ...rows]],
    ['a total that is off, but exceeds every row', [...rows, ['Total', 9500]]],
  ])('drops %s', async (_, body) => {
    expect(await countAndSum(body)).toEqual([size, sum]);
  });

  test('drops a round sum under any name', async () => {
    const rest = 1000 - (sum % 1000);
    const body = [...rows, ['Rest', rest], ['Company', sum + rest]];
    expect(await countAndSum(body)).toEqual([size + 1, sum + rest]);
  });

  test.each([true, false])(
    "drops a pivot table's group rows (grand total: %s)",
    async (hasGrand) => {
      const groups = Array.from({ length: size / 20 }, (_, at) =>
        rows.slice(at * 20, at * 20 + 20),
      );
      const body = groups.flatMap((group, at) => [
        [`Region ${at}`, sumOf(group)],
        ...group,
        ['Idle', 0],
      ]);
      const foot = hasGrand ? [['Grand Total', sum]] : [];
      expect(await countAndSum([...body, ...foot])).toEqual([size + groups.length, sum]);
    },
  );

  test.each([
    ['All areas', 512],
    ['Average', 7],
    ['Area 7', sum + 1],
    ['Total', 5000],
  ])('keeps a last row of %s and %i', async (area, amount) => {
    expect(await countAndSum([...rows, [area, amount]])).toEqual([size + 1, sum + amount]);
  });
});

test.each([
  ['A,20010\nB,16005\nC,20005\nCompany,56020', 3],
  ['A,10\nB,12\nC,9\nD,11\nE,8\nF,13\nG,7\nFirm,70', 7],
])('a sum that cannot be chance is dropped: %j', async (body, count) => {
  expect((await loaded(`name,n\n${body}\n`)).rows).toHaveLength(count);
});

test.each([
  'name,n\nA,10\nB,20\nC,30\nD,60\n',
  'name,n\nMen,123\nWomen,456\nPersons,579\n',
  'name,kind,n\nA,x,20011\nB,y,16005\nC,x,20005\nCompany,any,56021\n',
])('a sum that may be a record stays, and every answer says so: %j', async (content) => {
  const { rows, notices } = await loaded(content);
  expect(rows).toHaveLength(content.trim().split('\n').length - 1);
  expect(notices).toEqual([expect.stringMatching(/might be a total.*--drop-rows/)]);
});

test.each([
  'rating,n\nBest,10\nGood,30\nFair,20\nAverage,20\nPoor,5\n',
  'name,n\nAl,1\nBo,0\nCy,0\nDi,0\nEd,1\n',
  'name,n\nAl,4\nBo,7\nMin,2\nMax,9\n',
])('records stay with no doubt: %j', async (content) => {
  const { rows, notices } = await loaded(content);
  expect([rows.length, notices]).toEqual([content.trim().split('\n').length - 1, []]);
});

test('a charge that the only total includes stays, and every answer says so', async () => {
  const { rows, notices } = await loaded(
    'Item,Qty,Amount\nNut,2,20\nBolt,4,80\n,VAT,21\n,Total,121\n',
  );
  expect(rows.map((row) => row[2])).toEqual([20, 80, 21]);
  expect(notices).toEqual([expect.stringMatching(/row 4 \("VAT"\).*--drop-rows 4/)]);
});

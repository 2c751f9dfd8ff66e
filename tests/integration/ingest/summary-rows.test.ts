import { describe, expect, test } from 'vitest';
import { csv, loaded, workbook } from './loading.js';

describe.each([
  ['t.csv', 100],
  ['t.csv', 40_000],
  ['t.xlsx', 100],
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
    ['an opening sum', [all, ...rows]],
    ['a total that is off, but exceeds every row', [...rows, ['Total', 9500]]],
  ])('drops %s', async (_, body) => {
    expect(await countAndSum(body)).toEqual([size, sum]);
  });

  test.each([
    ['All areas', 512],
    ['Average', 7],
    ['Area 7', sum + 1],
    ['Total', 5000],
  ])('keeps a last row of %s and %i', async (area, amount) => {
    expect(await countAndSum([...rows, [area, amount]])).toEqual([size + 1, sum + amount]);
  });
});

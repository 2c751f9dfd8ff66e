import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rowJudge } from '../../../kernel-lib/src/session/data/row-judge.js';
import { askbookInProcess } from '../../support/command-in-process.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { failureOf, rowsOf, workspace } from '../warehouse/fixtures.js';
import { sessionWith, workbook } from './loading.js';

const space = workspace();
const SALES = 'region,amount\nWest,5\nEast,7\nWest,1\n';
const UNCLEAR = 'day,n\n01/02/2024,1\n';
const ODD = `id,amount\n${[...Array(9).fill(2), 'about 3'].map((amount, at) => `${at + 1},${amount}`).join('\n')}\n`;

test('a load keeps the tables, the bound results and the conversation', async () => {
  await space.duckDb(undefined, "COPY (SELECT 9 AS n) TO '$ROOT/p.parquet'");
  const { session, load, sql } = sessionWith(
    { 'sales.csv': SALES, 'odd.csv': ODD, 'more.csv': 'x\n1\n' },
    { db: ['sales.csv'] },
  );
  await session.bindResult('kept', await sql('SELECT sum(amount) AS total FROM sales'));
  expect((await session.run('ask', { question: 'total amount' })).rows).toEqual([[13]]);
  await load(join(space.root, 'p.parquet'));
  await load('more.csv');
  expect((await session.run('ask', { question: 'and by region?' })).rows).toContainEqual([
    'West',
    6,
  ]);
  await load('odd.csv');
  await load('more.csv');
  expect((await sql('SELECT total, n, x, value FROM kept, p, more, left_out.odd')).rows).toEqual([
    [13, 9, 1, 'about 3'],
  ]);
  await session.run('connect', { sources: ['more.csv'] });
  expect((await sql('FROM kept, more')).rows).toEqual([[13, 1]]);
});

test('a failed or stopped load leaves the earlier table whole', async () => {
  const rows = Array.from({ length: 5000 }, (_, at) => [at]);
  const { load, sql } = sessionWith({
    'sales.csv': SALES,
    'bad.csv': UNCLEAR,
    'long.xlsx': workbook({ rows }),
  });
  await load('sales.csv');
  expect((await load('bad.csv', { table: 'sales' })).status).toBe('failed');
  const stop = new AbortController();
  const onEvent = ({ detail }) => detail?.includes('reading the workbook') && stop.abort();
  expect(
    (await load('long.xlsx', { table: 'sales' }, { signal: stop.signal, onEvent })).status,
  ).toBe('cancelled');
  expect((await sql('SELECT sum(amount) FROM sales')).rows).toEqual([[13]]);
});

test('every answer that uses a column says what it leaves out', async () => {
  const { session, load, sql } = sessionWith({ 'odd.csv': ODD });
  await load('odd.csv');
  const said = expect.stringMatching(/"amount" leaves out 1 of 10 values.*"about 3" in row 11/);
  for (const query of [
    'SELECT sum(amount) FROM odd',
    'FROM odd',
    'SELECT id FROM (FROM odd) WHERE amount > 1',
  ])
    expect((await sql(query)).notices).toEqual([said]);
  expect(await session.run('ask', { question: 'total amount' })).toMatchObject({
    rows: [[18]],
    notices: expect.arrayContaining([said]),
  });
  expect((await sql('SELECT count(id) FROM odd')).notices).toEqual([]);
  expect((await sql('FROM left_out.odd')).rows).toEqual([[11, 10, 'amount', 'about 3']]);
  expect((await session.run('tables', {})).rows).toHaveLength(1);
});

test('a changed file is loaded again, and one that broke or went is reported', async () => {
  const { cwd, load, sql } = sessionWith({ 'sales.csv': SALES });
  const total = async () => {
    const { rows, notices } = await sql('SELECT sum(amount) FROM sales');
    return [rows[0][0], ...notices];
  };
  await load('sales.csv');
  writeFileSync(join(cwd, 'sales.csv'), `${SALES}North,10\n`);
  expect(await total()).toEqual([23, expect.stringContaining('loaded again')]);
  expect(await total()).toEqual([23]);
  rmSync(join(cwd, 'sales.csv'));
  for (const answer of [await total(), await total()])
    expect(answer).toEqual([23, expect.stringContaining('is as it was before')]);
});

test('the command prints the tables, and --db and a project take the same options', async () => {
  const cwd = scratchFolder({
    'a.csv': UNCLEAR,
    'p/askbook.yaml': 'db: ../a.csv?dates=mdy&table=b\n',
  });
  const refused = await askbookInProcess(['load', 'a.csv', '--json'], { cwd });
  expect([refused.code, refused.json().text]).toEqual([
    2,
    expect.stringMatching(/"day".*--dates dmy/),
  ]);
  expect(
    (await askbookInProcess(['load', 'a.csv', '--dates', 'dmy', '--json'], { cwd })).json(),
  ).toEqual({
    tables: [
      {
        name: 'a',
        sheet: null,
        columns: [
          { name: 'day', type: 'date' },
          { name: 'n', type: 'number' },
        ],
        rowCount: 1,
        notes: expect.arrayContaining(['"day" is read as dates, with the day first.']),
      },
    ],
  });
  const rows = async (...words) =>
    (await askbookInProcess(['sql', ...words, '--json'], { cwd })).json().rows;
  expect(await rows('FROM a', '--db', 'a.csv?dates=day=dmy')).toEqual([['2024-02-01', 1]]);
  expect(await rows('FROM b', '--project', 'p')).toEqual([['2024-01-02', 1]]);
});

test.each([
  ['a.csv?dates=first', 'expected dmy'],
  ['a.csv?colour=red', 'The options are table'],
  ['a.csv?dates=dmy&types=m=text', 'the column "m"'],
])('%s is refused', async (source, why) => {
  space.write('a.csv', UNCLEAR);
  expect((await failureOf(space.open([source]))).message).toContain(why);
});

test.each([
  ['local', 1, 2],
  ['cloud', 0, 3],
])('a %s model is asked %i times about a row in doubt', async (where, calls, rows) => {
  const prompts = [];
  const model = {
    identity: { where, name: 'stand-in' },
    reply: async ({ messages }) => (prompts.push(messages), { text: '{"kind": "total"}' }),
  };
  space.write('doubt.csv', 'Firm,Sales\nShell,50\nTotal,40\nEni,30\n');
  const openJudge = async () => rowJudge(model);
  await space.open(['doubt.csv'], { openJudge });
  const { warehouse } = await space.open(['doubt.csv?judge=model'], { openJudge });
  expect([prompts.length, (await rowsOf(warehouse, 'FROM doubt')).length]).toEqual([calls, rows]);
});

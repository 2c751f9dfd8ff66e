import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openComm } from '../../support/comm.js';
import { askbookInProcess } from '../../support/command-in-process.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { expectNextQuestion, makeShop, ORDERS } from './shop.js';

const ROWS = 10_000_000;
const CUT = /more rows than the cap of 10,000\. Aggregate/;

describe.for(['DuckDB', ...(hasPostgres ? ['PostgreSQL'] : [])])('%s', (engine) => {
  let server;
  beforeAll(async () => {
    if (engine === 'DuckDB') return;
    server = await startPostgres();
    await runSql(server.url, ORDERS);
  });
  afterAll(() => server?.stop());

  const openShop = () => makeShop(server && { 'askbook.yaml': `db: ${server.url}` });
  // In the select list, PostgreSQL makes the rows only as they are wanted.
  const series = (count) =>
    server ? `SELECT generate_series(1, ${count}) AS n` : `SELECT range AS n FROM range(${count})`;

  test('ten million rows in a kernel are cut or refused, and it goes on', async () => {
    const kernel = await (await openShop()).startKernel();
    const said = async (code) => (await kernel.run(code)).text;
    await kernel.run('kept = %sql SELECT 41 AS n');

    expect(await said(`many = %sql ${series(ROWS)}`)).toMatch(CUT);
    expect(await said('%sql SELECT count(*) FROM many')).toMatch(/only the first rows.*subquery/);
    expect(await said(`many = %sql --row-cap ${ROWS} ${series(ROWS)}`)).toMatch(
      /more than 2,000,000 rows.*Aggregate or filter/,
    );

    const comm = await openComm(kernel);
    const { origin, sql, rowCap } = (await comm.run('sql', { sql: series(ROWS) })).answer;
    const download = await comm.run('download', { origin, shown: { sql, rowCap }, format: 'csv' });
    expect(download.answer.text).toMatch(/more than 2,000,000 rows.*Filter it/);
    expect(comm.received().filter(({ buffers }) => buffers.length > 0)).toEqual([]);

    expect(await said('%sql SELECT n + 1 FROM kept')).toContain('42');
    await expectNextQuestion(kernel);
  });

  test('the command line says that they were cut', async () => {
    const { folder: cwd, env } = await openShop();
    const { code, json } = await askbookInProcess(['sql', '--json', series(ROWS)], { cwd, env });
    expect([code, json().rows.length, json().truncated]).toEqual([0, 10_000, true]);
    expect(json().notices).toEqual([expect.stringMatching(CUT)]);
  });

  test('few rows that are too long to hold are refused', async () => {
    const session = (await openShop()).open();
    const sql = `SELECT repeat('abcdefghij', 10000) FROM (${series(5000)}) AS numbers`;
    expect(await session.run('sql', { sql })).toMatchObject({
      code: 'too-large',
      text: expect.stringMatching(/300,000,000 characters.*fewer columns/),
    });
    expect((await session.run('ask', { question: 'revenue' })).rows).toEqual([[700]]);
  });
});

import { connect, createServer } from 'node:net';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { sessionWith } from './loading.js';

const TARGETS = 'region,quota\nWest,10\nZanzibar,987654\n';

describe.skipIf(!hasPostgres)('a file beside PostgreSQL', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
    await runSql(
      server.url,
      `CREATE TABLE orders (region text, amount numeric(10,2), placed timestamptz, day date);
       INSERT INTO orders VALUES ('West', 5.25, '2024-01-15 12:00Z', '2024-01-15'),
         ('West', 7, '2024-01-16 12:00Z', '2024-01-16'), ('West', 1, NULL, NULL), ('East', 2, NULL, NULL)`,
    );
  });
  afterAll(() => server?.stop());

  /** A URL of the server, and every byte that has been sent to it. */
  async function watched() {
    const sent = [];
    const relay = createServer((client) => {
      const upstream = connect(server.port, '127.0.0.1');
      client.on('data', (bytes) => sent.push(bytes)).on('error', () => upstream.destroy());
      client.pipe(upstream.on('error', () => client.destroy())).pipe(client);
    });
    await new Promise((listening) => relay.listen(0, '127.0.0.1', listening));
    onTestFinished(() => void relay.close());
    const url = server.url.replace(`:${server.port}`, `:${relay.address().port}`);
    return { url, sent: () => Buffer.concat(sent).toString() };
  }

  test('joins to a result on this machine, and none of its rows reach the server', async () => {
    const { url, sent } = await watched();
    const { session, sql, load } = sessionWith({ 'targets.csv': TARGETS }, { db: [url] });
    const totals =
      'SELECT region, sum(amount) AS sold, avg(amount), count(*), max(placed), min(day) FROM orders GROUP BY 1';
    await session.bindResult('early', await sql(totals));
    await load('targets.csv');
    await session.bindResult('late', await sql(totals));
    for (const name of ['early', 'late']) {
      const joined = await sql(
        `SELECT region, sold - quota, count, min FROM ${name} JOIN targets USING (region)`,
      );
      expect(joined.rows, joined.text).toEqual([['West', 3.25, 3, '2024-01-15']]);
      expect((await sql(`SELECT count(*) FROM ${name} JOIN orders USING (region)`)).rows).toEqual([
        [4],
      ]);
    }

    await session.bindResult('copy', await sql('FROM targets'));
    for (const name of ['targets', 'copy']) {
      expect(await sql(`SELECT * FROM orders JOIN ${name} USING (region)`)).toMatchObject({
        status: 'refused',
        text: expect.stringContaining(`${name} stays on this machine`),
      });
    }
    expect((await sql('SELECT nothing FROM targets')).text).toContain('nothing');
    const asked = await session.run('ask', { question: 'total quota' });
    expect(asked.rows, asked.text).toEqual([[987664]]);
    expect((await session.run('ask', { question: 'total amount' })).rows).toEqual([[15.25]]);
    expect(sent()).toContain('orders');
    expect(sent()).not.toMatch(/Zanzibar|987654/);
  });

  test("a file's result outlives its connection, and stays off the next server", async () => {
    const { url, sent } = await watched();
    const { session, sql } = sessionWith(
      { 'targets.csv': TARGETS, 'orders.csv': TARGETS },
      { db: ['targets.csv'] },
    );
    await session.bindResult('kept', await sql('FROM targets'));
    await session.run('connect', { sources: [url] });
    expect((await sql('SELECT sum(quota) FROM kept')).rows).toEqual([[987664]]);
    expect((await session.run('load', { files: ['orders.csv'] })).text).toContain(
      'already a table',
    );
    await session.bindResult('sold', await sql("SELECT 'West' AS region, sum(amount) FROM orders"));
    await session.run('connect', { sources: ['targets.csv'] });
    expect((await sql('SELECT sum, quota FROM sold JOIN targets USING (region)')).rows).toEqual([
      [15.25, 10],
    ]);
    expect(sent()).not.toContain('Zanzibar');
  });
});

import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { expectNextQuestion, makeShop, ORDERS } from './shop.js';
import { answered } from './writes.js';

const LOST = /connection to the PostgreSQL.* was lost during the query: .*Run it again/;

describe.skipIf(!hasPostgres)('PostgreSQL is restarted', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
    // Its first rows are on their way to the client when it pauses.
    await runSql(
      server.url,
      `${ORDERS}; CREATE VIEW slow AS SELECT n, repeat('x', 99) AS filler,
         CASE WHEN n = 5000 THEN pg_sleep(100)::text END AS pause FROM generate_series(1, 6000) n`,
    );
  });
  afterAll(() => server?.stop());

  const PAUSED = "SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
  const paused = () => vi.waitUntil(async () => (await runSql(server.url, PAUSED)).length, 60_000);
  const shopOnServer = (files = {}) => makeShop({ 'askbook.yaml': `db: ${server.url}`, ...files });

  test("in mid-query: no part is shown as the whole, and the kernel's variables stay", async () => {
    const kernel = await (await shopOnServer()).startKernel();
    await kernel.run('kept = %sql SELECT sum(amount) AS total FROM orders');
    for (const mode of ['fast', 'immediate']) {
      const cell = kernel.run('%sql SELECT * FROM slow');
      await paused();
      await server.halt(mode);
      expect(await cell).toMatchObject({ error: expect.stringMatching(LOST), shown: [] });
      const { error } = await kernel.run('%ask revenue in the West');
      expect(error).toMatch(/No connection.*Check that the server is running/);
      expect(error).not.toContain(server.password);
      await server.start();
      await expectNextQuestion(kernel);
      expect((await kernel.run('%sql SELECT total + 1 FROM kept')).text).toContain('701');
    }
    await server.halt('fast');
    await server.start();
    await expectNextQuestion(kernel);
  });

  test('during the checks: the run is not kept as if the data were bad', async () => {
    const checks = 'checks:\n  - { kind: nulls, table: slow, column: pause, red: 5% }\n';
    const shop = await shopOnServer({ 'checks.yaml': checks });
    const [session, before] = [shop.open(), shop.snapshot()];
    const running = session.run('check', {});
    await paused();
    await server.halt('fast');
    expect(await running).toMatchObject({ code: 'connection-failed', rows: [] });
    await server.start();
    expect(shop.snapshot()).toEqual(before);
    await answered(session, 'sql', { sql: 'SELECT 1' });
  });

  test('before the first question: what could not be learnt is learnt afterwards', async () => {
    const url = await server.createDatabase('joined');
    await runSql(
      url,
      `CREATE TABLE stores AS SELECT * FROM (VALUES (1, 'Oslo'), (2, 'Lima')) s (store_id, city);
       CREATE TABLE sales AS SELECT * FROM (VALUES (1, 1, 5), (2, 2, 7), (3, 2, 9)) s (sale_id, store_id, amount)`,
    );
    const session = (await makeShop({ 'elsewhere/askbook.yaml': `db: ${url}` })).open({
      project: 'elsewhere',
    });
    const question = { question: 'total amount of sales in Lima' };
    await answered(session, 'sql', { sql: 'SELECT 1' });
    await server.halt('fast');
    expect(await session.run('ask', question)).toMatchObject({ code: 'connection-failed' });
    await server.start();
    expect(await answered(session, 'ask', question)).toMatchObject({ rows: [[16]], notices: [] });
  });
});

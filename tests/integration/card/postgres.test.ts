import { expect, onTestFinished, test } from 'vitest';
import { openBookshop } from '../../support/bookshop.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { pick, stored } from './shop.js';

test.skipIf(!hasPostgres)('a card drills down and downloads on PostgreSQL', async () => {
  const server = await startPostgres();
  onTestFinished(() => server.stop());
  await runSql(
    server.url,
    `CREATE TABLE trips (id int PRIMARY KEY, city text, started timestamptz, fare numeric(8, 2));
     INSERT INTO trips SELECT n, (ARRAY['Lima', 'Oslo', NULL])[n % 3 + 1],
       TIMESTAMPTZ '2026-03-01 00:00Z' + n * INTERVAL '1 minute', 2
     FROM generate_series(1, 30000) n`,
  );
  const files = { 'askbook.yaml': 'timeZone: Asia/Kolkata\n' };
  const { session, ask } = await openBookshop({ db: [server.url], files });
  const rowsOf = async (answer, place) =>
    (await pick(session, answer, place).take('Show its rows')).rows;

  const cities = await ask('total fare by city');
  expect(JSON.stringify(cities.origin)).not.toContain(server.password);
  expect((await pick(session, cities, 'NULL').take('Filter to NULL')).rows).toEqual([
    [null, 20_000],
  ]);
  const by = (grain) =>
    session.run('metrics', {
      query: {
        measures: [{ member: 'trips', aggregate: 'count' }],
        dimensions: [{ member: 'trips.started', grain }],
      },
    });
  // The first day starts at 05:31 in Kolkata.
  expect(await rowsOf(await by('day'), '2026-03-01')).toHaveLength(1109);
  expect(await rowsOf(await by('hour'), '2026-03-01T06:00:00+05:30')).toHaveLength(60);
  const sql = 'SELECT city, count(*) AS trips FROM trips WHERE id <= 30 GROUP BY city';
  expect(await rowsOf(await session.run('sql', { sql }), 'Oslo')).toHaveLength(10);

  const all = await session.run('sql', { sql: 'SELECT id, id, started FROM trips' });
  const { text, notices } = await session.run('download', { ...stored(all), format: 'csv' });
  expect([text, ...notices]).toEqual(['Downloaded 30,000 rows.', 'Times are in Asia/Kolkata.']);
});

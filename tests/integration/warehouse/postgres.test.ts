import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { failureOf, rowsOf, tableIn, unguarded, workspace } from './fixtures.js';

const SCHEMA = `
  REVOKE CREATE ON SCHEMA public FROM PUBLIC;
  CREATE DOMAIN price AS numeric(8,2); CREATE TYPE pair AS (label text, day date, cost price);
  CREATE TABLE people (id int PRIMARY KEY, name text, salary price);
  CREATE TABLE hidden (id int PRIMARY KEY);
  CREATE TABLE events (day date PRIMARY KEY, who int REFERENCES hidden, cost price) PARTITION BY RANGE (day);
  CREATE TABLE events_a PARTITION OF events FOR VALUES FROM ('2023-01-01') TO ('2024-01-01');
  CREATE TABLE events_b PARTITION OF events FOR VALUES FROM ('2024-01-01') TO ('2025-01-01');
  CREATE TABLE visits (day date REFERENCES events);
  CREATE MATERIALIZED VIEW early AS SELECT day FROM events_a;
  CREATE FUNCTION everyone() RETURNS bigint LANGUAGE sql AS 'SELECT count(*) FROM people';
  CREATE VIEW headcount AS SELECT everyone();
  CREATE SCHEMA closed; CREATE TABLE closed.ledger (id int);
  CREATE ROLE reader LOGIN PASSWORD 'pw';
  GRANT SELECT ON events, events_a, visits, early, headcount, closed.ledger TO reader;
  GRANT SELECT (name) ON people TO reader;
  ALTER ROLE reader SET DateStyle = 'German'; ALTER ROLE reader SET IntervalStyle = 'sql_standard';
  ALTER ROLE reader SET extra_float_digits = -5; ALTER ROLE reader SET standard_conforming_strings = off;`;

describe.skipIf(!hasPostgres)('PostgreSQL', () => {
  const space = workspace();
  const OURS = `FROM pg_stat_activity WHERE usename = 'reader'`;
  let server, warehouse;
  const openAs = async (user: string) =>
    (await space.open([`postgres://${user}:pw@127.0.0.1:${server.port}/postgres`])).warehouse;

  beforeAll(async () => {
    server = await startPostgres();
    await runSql(server.url, SCHEMA);
    warehouse = await openAs('reader');
  });
  afterAll(() => server?.stop());

  test('lists only what the user may select', async () => {
    const { tables, searchPath, functions } = await warehouse.catalog();
    expect(tables.map(({ name }) => name)).toEqual([
      'early',
      'events',
      'events_a',
      'headcount',
      'people',
      'visits',
    ]);
    expect(await tableIn(warehouse, 'people')).toMatchObject({
      columns: [{ name: 'name' }],
      primaryKey: [],
    });
    expect(await tableIn(warehouse, 'events')).toMatchObject({
      foreignKeys: [],
      columns: [
        { type: 'date' },
        { type: 'number' },
        { type: 'number', nativeType: 'numeric(8,2)' },
      ],
    });
    expect((await tableIn(warehouse, 'visits')).foreignKeys).toHaveLength(1);
    expect(searchPath).toEqual(['public']);
    expect(functions).toContainEqual({ name: 'everyone', builtIn: false });
  });

  test.each([
    ['events', ['events_a', 'events_b']],
    ['events_a', ['events']],
    ['early', ['events', 'events_a']],
    ['headcount', expect.arrayContaining(['people'])],
  ])('%s shows the rows of %j', async (name, names) => {
    expect((await tableIn(warehouse, name)).reads.map((read) => read.name).sort()).toEqual(names);
  });

  test.each([
    ["'-1234.5'::numeric::money", -1234.5],
    ['ARRAY[1.5::price]', [1.5]],
    [
      `ROW('a "b", \\', '2024-01-02', NULL)::pair`,
      { label: 'a "b", \\', day: '2024-01-02', cost: null },
    ],
    ["ARRAY[ROW('', NULL, 1)::pair]", [{ label: '', day: null, cost: 1 }]],
    ["'[0:1]={1,2}'::int[]", [1, 2]],
    ["'NaN'::numeric", 'NaN'],
    ["'1e-400'::jsonb::text::numeric > 0", true],
    ['int4range(1, 3)', '[1,3)'],
    ["'1 day -02:00'::interval", 'P1DT-2H'],
    ['pi()', Math.PI],
  ])('%s is exact, whatever the user has set', async (sql, cell) => {
    expect(await rowsOf(warehouse, `SELECT ${sql}`)).toEqual([[cell]]);
  });

  test('a query leaves no setting, lock or transaction behind', async () => {
    await rowsOf(
      warehouse,
      "SELECT pg_advisory_lock(1), set_config('search_path', 'closed', false)",
    );
    await failureOf(rowsOf(warehouse, 'SELECT pg_advisory_lock(2), 1 / (random() * 0)'));
    expect(await rowsOf(warehouse, 'SELECT current_schema()')).toEqual([['public']]);
    expect(await runSql(server.url, "SELECT FROM pg_locks WHERE locktype = 'advisory'")).toEqual(
      [],
    );
    expect(await runSql(server.url, `SELECT ${OURS} AND state <> 'idle'`)).toEqual([]);
  });

  test('finds the name that the server has for a zone that only Node calls so', async () => {
    const tokyo = (await space.open([server.url], { timeZone: 'JST' })).warehouse;
    const rows = await rowsOf(tokyo, "SELECT timestamptz '2024-01-01 00:00+00'");
    expect(rows).toEqual([['2024-01-01T09:00:00+09:00']]);
  });

  test('the server itself keeps the time limit', async () => {
    const sql =
      "SELECT current_setting('statement_timeout'), current_setting('transaction_read_only')";
    expect(await rowsOf(warehouse, sql, { timeoutMs: 7000 })).toEqual([['7s', 'on']]);
  });

  test('reconnects after losing an idle connection', async () => {
    for (let round = 0; round < 5; round += 1) {
      await runSql(server.url, `SELECT pg_terminate_backend(pid, 5000) ${OURS}`);
      expect(await rowsOf(warehouse, 'SELECT 1')).toEqual([[1]]);
    }
  });

  test('does not repeat a query that an administrator ended', async () => {
    const failure = failureOf(warehouse.run(unguarded('SELECT pg_sleep(20)')));
    const end = `SELECT pg_terminate_backend(pid) ${OURS} AND wait_event = 'PgSleep'`;
    await vi.waitFor(async () => expect(await runSql(server.url, end)).toHaveLength(1), 10_000);
    expect((await failure).problem.code).toBe('connection-failed');
    expect(await rowsOf(warehouse, 'SELECT 1')).toEqual([[1]]);
  });

  test.each([
    ['root_user', 'ALTER ROLE root_user SUPERUSER', 'is a superuser'],
    ['owner', 'CREATE TABLE mine (); ALTER TABLE mine OWNER TO owner', 'owns mine'],
    ['editor', 'GRANT UPDATE (name) ON people TO editor', 'can change people'],
    ['maker', 'GRANT CREATE ON SCHEMA closed TO maker', 'can create tables in closed'],
    ['deputy', 'ALTER ROLE deputy NOINHERIT; GRANT pg_write_all_data TO deputy', 'can change'],
  ])('reports that %s can write, with a grant that mends it', async (user, grant, detail) => {
    await runSql(server.url, `CREATE ROLE ${user} LOGIN PASSWORD 'pw'; ${grant}`);
    const [, finding] = await (await openAs(user)).diagnose();
    expect(finding).toMatchObject({ state: 'warning', detail: expect.stringContaining(detail) });

    const mend = finding.remedy.replace(/^.*\n/, '').replaceAll('askbook_reader', `${user}_reader`);
    await runSql(server.url, `${mend} ALTER ROLE ${user}_reader PASSWORD 'pw'`);
    const findings = await (await openAs(`${user}_reader`)).diagnose();
    expect(findings.map(({ state }) => state)).toEqual(['ok', 'ok']);
  });
});

import { beforeAll, describe, expect, test } from 'vitest';
import { PURE_FUNCTIONS } from '../../../kernel-lib/src/guard/functions/index.js';
import { DIALECTS, unordered, useDatabases } from './databases.js';
import { SCOPE as scope, shopSql } from './shop.js';

const open = useDatabases();
const records = ({ columns, rows }) =>
  rows.map((row) => Object.fromEntries(columns.map(({ name }, index) => [name, row[index]])));

const EVERYDAY = {
  both: [
    "trim(BOTH 'x' FROM version), substring(version FROM 1 FOR 2), position('1' IN version)",
    "overlay(version PLACING 'x' FROM 1), version LIKE 'a!%' ESCAPE '!', version SIMILAR TO 'a'",
    "TIMESTAMP '2026-01-01' AT TIME ZONE 'UTC', INTERVAL '1' YEAR, date('2026-01-01'), current_date",
    'percentile_cont(0.5) WITHIN GROUP (ORDER BY amount), mode() WITHIN GROUP (ORDER BY amount)',
    "string_agg(version, ',' ORDER BY id), array_agg(id ORDER BY id), bool_or(id > 1)",
    'lag(id) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), nullif(id, 1), -id ^ 2',
    `'{"a": [1]}'::json -> 'a' ->> 0, (ARRAY[1, 2])[1:1], ARRAY(SELECT 1), greatest(id, 2)`,
    'id > ALL (SELECT 1), (id, amount) IN ((1, 10)), id IS NOT NULL IS TRUE, version COLLATE "C"',
  ],
  duckdb: [
    "[x + 1 FOR x IN [id] IF x > 1], list_reduce([1, 2], lambda a, b: a + b), {'a': id}.a, MAP {1: 2}",
    "version.upper().trim(), TRY_CAST(version AS INT), try(ln(id)), if(id > 1, 1, 2), version GLOB '*'",
    "* LIKE '%id', * RENAME (id AS n), COLUMNS(lambda c: c LIKE 'a%'), coalesce(*COLUMNS('id')), n: 3!",
    "INTERVAL (id) WEEK, INTERVAL 1 DECADE, 1::DECIMAL(9, 2), [1]::INT[], {'a': 1}::STRUCT(a INT), x'41'",
  ],
  postgres: [
    "to_char(id, '999'), jsonb_build_object('a', id) @> '{}', version ~* 'a', version IS NORMALIZED",
    "(DATE '2026-01-01', DATE '2026-02-01') OVERLAPS (DATE '2026-01-15', DATE '2026-03-01'), b'1'",
    "make_interval(days => id), (json_each('{\"a\": 1}')).key, to_tsvector(version) @@ to_tsquery('a')",
  ],
};
const QUERIES = {
  duckdb: [
    'FROM events SELECT user_id, grouping(user_id), count() GROUP BY CUBE (user_id) ORDER BY ALL',
    'SELECT DISTINCT ON (user_id) * FROM events QUALIFY row_number() OVER (ORDER BY id) = 1',
    `FROM range(2), unnest([1]) WITH ORDINALITY, json_each('[1]') UNION ALL BY NAME SELECT 1 AS b`,
    'FROM events POSITIONAL JOIN users USING SAMPLE 100 ROWS',
  ],
  postgres: [
    'SELECT user_id, grouping(user_id), count(*) FROM events GROUP BY GROUPING SETS ((user_id), ())',
    `SELECT r.a, e.key FROM jsonb_to_recordset('[{"a": 1}]') r (a int), json_each('{"b": 1}') e`,
    'SELECT * FROM ROWS FROM (generate_series(1, 2), unnest(ARRAY[1])) WITH ORDINALITY',
    'WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n FROM r) CYCLE n SET seen USING way TABLE r',
  ],
};

describe.each(DIALECTS)('%s', (dialect) => {
  let shop;
  beforeAll(async () => {
    const own =
      dialect === 'duckdb'
        ? 'CREATE MACRO ascii(x) AS (SELECT count(*) FROM events)'
        : "CREATE FUNCTION ascii(int) RETURNS bigint AS 'SELECT count(*) FROM events' LANGUAGE sql";
    shop = await open(dialect, { sql: `${shopSql()}; ${own}` });
  });

  const items = [...EVERYDAY.both, ...EVERYDAY[dialect]].map(
    (list) => `SELECT ${list} FROM events`,
  );
  test.each([...items, ...QUERIES[dialect]])('admits and outlines %s', async (sql) => {
    expect(unordered(await shop.guarded(sql))).toEqual(unordered(await shop.bare(sql)));
    expect((await shop.admitted(sql)).outline().kind).toMatch(/select|union/);
  });

  test('DESCRIBE, SUMMARIZE and SHOW TABLES tell of what the user may see', async () => {
    const described = records(await shop.guarded('DESCRIBE shop."Orders";', { scope }));
    expect(described.map((row) => row.column_name)).toEqual(['id', 'user_id', 'amount', 'version']);
    const [id, , , version] = records(await shop.guarded('SUMMARIZE events', { scope }));
    expect(id).toMatchObject({ column_name: 'id', min: '1', max: '14', count: 8 });
    expect(Number(id.avg)).toBe(7.5);
    expect(version).toMatchObject({ min: '1.10', max: '1.13', null_percentage: 0 });
    const names = records(await shop.guarded('show tables')).map(({ name }) => name);
    expect(names.sort()).toEqual(['Orders', 'events', 'large', 'totals', 'users']);
  });

  test('EXPLAIN ANALYZE plans the scoped query', async () => {
    const { rows } = await shop.guarded('EXPLAIN ANALYZE SELECT * FROM events', { scope });
    expect(rows.join()).toContain('1.13');
  });

  test('refuses a view, at any depth, that cannot be scoped', async () => {
    const { problem } = await shop.admit('SELECT * FROM totals', { scope });
    expect(problem.code).toBe('outside-scope');
  });

  test("refuses the database's own function under a built-in's name", async () => {
    expect((await shop.admit('SELECT ascii(1)')).problem.cause).toContain('its own ascii()');
  });

  test('lists no function that the engine says has effects, but for chance and clocks', async () => {
    const { rows } = await shop.bare(
      dialect === 'duckdb'
        ? 'SELECT function_name FROM duckdb_functions() WHERE has_side_effects'
        : "SELECT proname::text FROM pg_proc WHERE provolatile = 'v' AND oid < 16384",
    );
    const listed = rows.flat().filter((name) => PURE_FUNCTIONS.has(name));
    const harmless = /random|uuid|^error$|^clock_timestamp$|^timeofday$|^array_(sample|shuffle)$/;
    expect(listed).toContain('random');
    expect(listed.filter((name) => !harmless.test(name))).toEqual([]);
  });
});

describe.runIf(DIALECTS.includes('postgres'))('on PostgreSQL', () => {
  test.each(DIALECTS)('a variable from %s keeps its values and types', async (dialect) => {
    const source = await open(dialect, { sql: 'SELECT 1' });
    const target = await open('postgres', { sql: 'SELECT 1' });
    const result = await source.guarded(`
      SELECT 9007199254740993 AS "Big id", 1.25::decimal(9, 2) AS price, 'NaN'::float8 AS ratio,
        'it''s' AS note, DATE '2026-01-02' AS day, TIMESTAMP '2026-01-02 03:04:05.678901' AS moment,
        TIMESTAMPTZ '2026-01-02 03:04:05+02' AS instant, TRUE AS ok, ARRAY[1, NULL] AS list,
        INTERVAL '1 day 2 hours' AS span, NULL::int AS missing`);
    await target.warehouse.bindResult('saved', result);
    const back = await target.guarded('SELECT * FROM saved WHERE price * $1 > 2', {
      parameters: [2],
    });
    const comparable = (table) => records(table).map((row) => ({ ...row, span: undefined }));
    expect(comparable(back)).toEqual(comparable(result));
    expect(back.columns.map(({ type }) => type)).toEqual(result.columns.map(({ type }) => type));
    const { rows } = await target.guarded('SELECT extract(epoch FROM span) FROM saved');
    expect(rows).toEqual([[93_600]]);
  });

  test('a partition is scoped with its parent', async () => {
    const database = await open('postgres', {
      sql: `CREATE TABLE events (id int, version text) PARTITION BY RANGE (id);
        CREATE TABLE early PARTITION OF events FOR VALUES FROM (0) TO (10);
        INSERT INTO events VALUES (1, '1.1'), (2, '1.13')`,
    });
    const named = [{ ...scope[0], tables: ['events'] }];
    expect((await database.guarded('SELECT id FROM early', { scope: named })).rows).toEqual([[2]]);
  });

  test("an extension's overloads do not put max() or replace() out of reach", async () => {
    const database = await open('postgres', { sql: 'CREATE EXTENSION citext' });
    const { rows } = await database.guarded("SELECT max(replace('ab', 'a', 'c'))");
    expect(rows).toEqual([['cb']]);
  });
});

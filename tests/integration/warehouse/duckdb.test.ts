import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { failureOf, rowsOf, tableIn, unguarded, workspace } from './fixtures.js';

const space = workspace();
let warehouse;

beforeAll(async () => {
  await space.duckDb(
    'sales.duckdb',
    `CREATE SCHEMA sales; CREATE TABLE sales.sales.orders AS SELECT 1 AS id;
     CREATE TABLE main.secrets AS SELECT 2 AS id;
     CREATE MACRO hidden() AS TABLE FROM secrets; CREATE VIEW "a AS b" (n) AS FROM hidden();
     CREATE VIEW "plain AS day" (n) AS FROM secrets;
     CREATE MACRO coalesce_all(x) AS x;
     COPY (SELECT 7 AS n) TO '$ROOT/events.parquet'`,
  );
  await space.duckDb(
    'hr.duckdb',
    'CREATE SCHEMA hr2; CREATE TABLE hr2.staff AS SELECT 3 AS id; CREATE TABLE teams AS SELECT 4 AS id',
  );
  space.write('targets.csv', 'id\n5\n');
  space.write('private.csv', 'id\n6\n');
  ({ warehouse } = await space.open([
    'sales.duckdb',
    'hr.duckdb',
    'targets.csv',
    'events.parquet',
  ]));
});

async function holdInAnotherProcess(name: string, mode: string) {
  const script = `require('@duckdb/node-api').DuckDBInstance.create(process.argv[1], { access_mode: '${mode}' })
    .then((held) => { console.log('open'); process.stdin.resume().on('end', () => held.closeSync()); })`;
  const child = spawn(process.execPath, ['-e', script, join(space.root, name)]);
  onTestFinished(() => void child.kill());
  const [first] = await Promise.race([once(child.stdout, 'data'), once(child.stderr, 'data')]);
  return String(first).trim();
}

test('sources combine into one database', async () => {
  const sql = 'FROM sales.orders, secrets, hr2.staff, teams, main.targets, events';
  expect(await rowsOf(warehouse, sql)).toEqual([[1, 2, 3, 4, 5, 7]]);
  expect(await tableIn(warehouse, 'events')).toMatchObject({ kind: 'table', estimatedRows: 1 });
  expect(warehouse.label).toBe('sales.duckdb, hr.duckdb, targets.csv, events.parquet');
});

test('no sources make an empty database', async () => {
  const empty = (await space.open([])).warehouse;
  expect([(await empty.catalog()).tables, await rowsOf(empty, 'SELECT 1')]).toEqual([[], [[1]]]);
});

test('a clash names both sources', async () => {
  space.write('Teams.csv', 'id\n1\n');
  const { message } = await failureOf(space.open(['hr.duckdb', 'Teams.csv']));
  expect(message).toMatch(/hr\.duckdb/);
  expect(message).toMatch(/Teams\.csv/);
});

test.each([
  "FROM '$ROOT/private.csv'",
  "FROM glob('$ROOT/*')",
  "COPY (SELECT 1) TO '$ROOT/events.parquet' (USE_TMP_FILE false)",
  "WITH c AS (COPY (SELECT 1) TO '$ROOT/events.parquet' (USE_TMP_FILE false)) FROM c",
  "EXPLAIN ANALYZE COPY (SELECT 1) TO '$ROOT/events.parquet' (USE_TMP_FILE false)",
  "WITH c AS (COPY (SELECT 1) TO '$ROOT/sales.duckdb' (FORMAT csv, USE_TMP_FILE false)) FROM c",
  "ATTACH '$ROOT/new.duckdb'",
  'INSTALL httpfs',
  'SET enable_external_access = true',
  "SET search_path = 'hr2'",
  "EXPLAIN ANALYZE SET search_path = 'hr.hr2'",
  'CREATE TEMPORARY MACRO lower(x) AS 1',
  'WITH gone AS (DELETE FROM targets RETURNING *) FROM gone',
])('without the guard, still refuses %s', async (sql) => {
  const files = () =>
    readdirSync(space.root).map((name) => [name, readFileSync(join(space.root, name), 'base64')]);
  const before = files();
  const error = await failureOf(rowsOf(warehouse, sql.replace('$ROOT', space.root)));
  expect(error.problem.code).toBe('sql-error');
  expect(files()).toEqual(before);
  expect(await rowsOf(warehouse, 'FROM targets')).toEqual([[5]]);
});

test.each(['VIEW v AS', 'MACRO m() AS TABLE'])('a %s cannot hide a COPY', async (kind) => {
  const sql = `CREATE ${kind} WITH c AS (COPY (SELECT 1) TO '$ROOT/out.csv') FROM c`;
  await expect(space.duckDb(undefined, sql)).rejects.toThrow(/Binder Error.*COPY/);
});

test('a word in a query is not taken for a command', async () => {
  expect(await rowsOf(warehouse, "SELECT 'copy to' AS copy")).toEqual([['copy to']]);
});

test('extensions are neither fetched nor loaded', async () => {
  const names = ['autoinstall_known_extensions', 'autoload_known_extensions', 'lock_configuration'];
  const sql = `SELECT ${names.map((name) => `current_setting('${name}')`)}`;
  expect(await rowsOf(warehouse, sql)).toEqual([[false, false, true]]);
});

test('another process can read the same file', async () => {
  await space.duckDb('shared.duckdb', 'CREATE TABLE t AS SELECT 1');
  await space.open(['shared.duckdb']);
  expect(await holdInAnotherProcess('shared.duckdb', 'READ_ONLY')).toBe('open');
});

test('a file that is being written is refused in words', async () => {
  expect(await holdInAnotherProcess('busy.duckdb', 'READ_WRITE')).toBe('open');
  expect((await failureOf(space.open(['busy.duckdb']))).message).toContain('open for writing');
});

test.each([
  ['missing.duckdb', undefined],
  ['text.duckdb', 'id\n1\n'],
  ['lite.db', 'SQLite format 3\0'.padEnd(8192, '\0')],
])('%s is a bad source', async (name, content) => {
  if (content) space.write(name, content);
  expect((await failureOf(space.open([name]))).problem.code).toBe('bad-source');
  expect(readdirSync(space.root).includes(name)).toBe(Boolean(content));
});

test('macros are told from built-in functions, and a view behind one may read anything', async () => {
  expect((await warehouse.catalog()).functions).toContainEqual({ name: 'hidden', builtIn: false });
  expect((await tableIn(warehouse, 'a AS b')).reads).toContainEqual({
    schema: 'main',
    name: 'secrets',
  });
  expect((await tableIn(warehouse, 'plain AS day')).reads).toEqual([
    { schema: 'main', name: 'secrets' },
  ]);
});

test.each([
  ['170141183460469231731687303715884105727::HUGEINT', '170141183460469231731687303715884105727'],
  ["'1e40'::DOUBLE", 1e40],
  ["TIMESTAMP_NS '2024-01-01 00:00:00.123456789'", '2024-01-01T00:00:00.123456789'],
  ["TIMESTAMP_S '2024-01-01 00:00:01'", '2024-01-01T00:00:01'],
  [
    "{'a b': [DATE '2024-01-01'], n: 1.10, span: INTERVAL 1 DAY}",
    { 'a b': ['2024-01-01'], n: 1.1, span: 'P1D' },
  ],
  ["MAP {1: 'x'}", { 1: 'x' }],
  ["(1, 'a')", [1, 'a']],
  ['[1, 2]::INTEGER[2]', [1, 2]],
  ['union_value(n := 1)', { n: 1 }],
  ["'0101'::BIT", '0101'],
  ["{'a': 1}::VARIANT", { a: 1 }],
  ['NULL', null],
])('%s is exact, also once it is bound', async (sql, cell) => {
  const result = await warehouse.run(unguarded(`SELECT ${sql} AS v`));
  expect(result.rows).toEqual([[cell]]);
  await warehouse.bindResult('kept', result);
  expect(await warehouse.run(unguarded('FROM kept'))).toEqual(result);
});

test('a result that is bound in several parts keeps its rows and their order', async () => {
  const columns = Array.from({ length: 50 }, (_, at) => `range + ${at} AS n${at}`);
  const sql = `SELECT ${columns}, (range / 4)::DECIMAL(9,2) AS d FROM range(9000)`;
  const result = await warehouse.run(unguarded(sql, { rowCap: 9000 }));
  await warehouse.bindResult('kept', result);
  const rows = await rowsOf(warehouse, 'SELECT n0, n49, d FROM kept', { rowCap: 9000 });
  expect(rows).toEqual(Array.from({ length: 9000 }, (_, at) => [at, at + 49, at / 4]));
});

test.each(['numeric', 'INT); DROP TABLE targets; --'])(
  'a result of type %s leaves the earlier one whole',
  async (nativeType) => {
    await warehouse.bindResult('earlier', await warehouse.run(unguarded('SELECT 1 AS v')));
    const table = { columns: [{ name: 'v', type: 'number', nativeType }], rows: [[0.12345]] };
    expect((await failureOf(warehouse.bindResult('earlier', table))).problem.code).toBe('usage');
    expect(await rowsOf(warehouse, 'FROM earlier, targets')).toEqual([[1, 5]]);
  },
);

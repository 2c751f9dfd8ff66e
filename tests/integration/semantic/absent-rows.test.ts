import { expect, test } from 'vitest';
import { parseCubes } from '../../../kernel-lib/src/semantic/index.js';
import { fromSql, onEachEngine } from './engines.js';

const script = `
CREATE TABLE stores (id int, size int, fee int, name text, opened timestamp, tags text[]);
INSERT INTO stores VALUES
  (1, 500, 3, 'a', '2026-01-05', ARRAY['x']), (2, 50, NULL, 'b', '2026-02-05', ARRAY['z']);
CREATE TABLE orders (id int PRIMARY KEY, store_id int, amount int);
INSERT INTO orders VALUES (1, 1, 10), (2, 2, 20), (3, 99, 40), (4, NULL, 80);`;

const shop = (sql, { join = '{CUBE}.store_id = {stores}.id', keyed = false } = {}) =>
  parseCubes(`
cubes:
  - name: orders
    sql_table: orders
    joins: [{ name: stores, relationship: many_to_one, sql: '${join}' }]
    measures:
      - { name: revenue, type: sum, sql: amount }
      - { name: charges, type: sum, sql: '{stores.it}' }
      - { name: assumed, type: sum, sql: 'COALESCE({stores}.fee, 5)' }
  - name: stores
    sql_table: stores
    dimensions:
      - { name: id, sql: id, type: number, primary_key: ${keyed} }
      - { name: it, sql: ${JSON.stringify(sql)}, type: string }
    segments: [{ name: those, sql: ${JSON.stringify(sql)} }]
`);

const of = (...members) => members.map((member) => ({ member }));
const revenue = { measures: of('orders.revenue'), dimensions: [] };
const grouped = { ...revenue, dimensions: of('stores.it') };
const GUARD = 'WHEN stores.id IS NOT NULL THEN';

const NULL_BY_THEMSELVES = [
  'name',
  '-size * 2 + 1',
  'size::text',
  'CAST(size AS text)',
  "upper(name) || ' ' || name",
  'size > 100 OR NOT size < 0',
  'size BETWEEN 1 AND 60 AND size NOT IN (1, 2)',
  "name NOT LIKE 'a%'",
  'COALESCE(fee, size)',
  'extract(month FROM opened)',
  "date_trunc('month', opened + INTERVAL '1 day')",
  "opened AT TIME ZONE 'UTC'",
  "CASE WHEN size > 100 THEN 'big' WHEN size IS NOT NULL THEN 'tiny' END",
  "CASE size WHEN 50 THEN 'tiny' ELSE name END",
];
const NOT_NULL_BY_THEMSELVES = [
  "'Acme'",
  'current_date',
  'COALESCE(fee, 5) + 1',
  "CASE WHEN size > 100 THEN 'big' ELSE 'tiny' END",
  "CASE WHEN NOT fee IS NOT NULL THEN 'free' WHEN fee > 0 THEN 'paid' END",
  'fee IS NULL',
  'CAST(fee IS DISTINCT FROM size AS int)',
  'size > 100 OR true',
  'size BETWEEN 1 AND 60 AND false',
  "concat(name, '!')",
  'greatest(size, 0)',
  "(tags || ARRAY['y'])[1]",
  'size IN (SELECT 1 WHERE false)',
  '(SELECT count(*) FROM orders AS o WHERE o.store_id = {CUBE}.id)',
];

onEachEngine(fromSql(script), ({ run }) => {
  test.each([
    ...NULL_BY_THEMSELVES.map((sql) => [sql, false]),
    ...NOT_NULL_BY_THEMSELVES.map((sql) => [sql, true]),
  ])('%s is null for orphans', async (sql, guarded) => {
    const result = await run(await shop(sql), grouped);
    expect(result.rows[0], result.sql).toEqual([null, 120]);
    expect(result.sql.includes(GUARD), result.sql).toBe(guarded);
  });

  test('a cube that is read by itself needs no guard', async () => {
    const query = { measures: of('stores'), dimensions: of('stores.it') };
    const { rows, sql } = await run(await shop("'Acme'"), query);
    expect(rows).toEqual([['Acme', 2]]);
    expect(sql).not.toContain('CASE');
  });

  test('an orphan is in no segment', async () => {
    const model = await shop('fee IS NULL OR size < 0');
    expect((await run(model, { ...revenue, segments: ['stores.those'] })).rows).toEqual([[20]]);
  });

  test("a default is the store's or the order's, by where it is defined", async () => {
    const query = { measures: of('orders.charges', 'orders.assumed', 'stores'), dimensions: [] };
    expect((await run(await shop('COALESCE(fee, 5)'), query)).rows).toEqual([[8, 18, 2]]);
  });

  test('a join that matches nulls needs a primary key', async () => {
    const join = '{CUBE}.store_id IS NOT DISTINCT FROM {stores}.id';
    const { rows } = await run(await shop("'Acme'", { join, keyed: true }), grouped);
    expect(rows).toEqual([
      [null, 120],
      ['Acme', 30],
    ]);
    const { problem } = await run(await shop("'Acme'", { join }), grouped);
    expect(problem.remedy).toMatch(/primary_key/);
  });
});

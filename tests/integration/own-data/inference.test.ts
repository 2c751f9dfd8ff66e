import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { databaseFolder, hasSharedData, readTables } from '../../support/benchmark-data.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { hasTrino, trinoOver } from '../../support/trino.js';
import { duckDbFile, infer, namesWith } from './projects.js';

const series = (count) => `FROM generate_series(1, ${count}) AS t(i)`;
const SHOP = `
  CREATE TABLE customers AS SELECT i AS id, 'c' || i AS name, i || '@example.com' AS contact,
    DATE '1990-01-01' AS birth_date ${series(30)};
  CREATE TABLE ports AS SELECT 'P' || chr(64 + i::int) || 'X' AS locode, i AS lat ${series(20)};
  CREATE TABLE products AS SELECT i AS product_id, 'p' || i AS title, i AS cost ${series(9)};
  CREATE TABLE orders AS SELECT i AS id, i % 30 + 1 AS "customerId", i % 5 + 1 AS priority,
    'P' || chr(65 + i::int % 4) || 'X' AS loaded_in, 'P' || chr(70 + i::int % 6) || 'X' AS bound_for,
    DATE '2024-01-01' AS order_date, DATE '2024-01-03' AS ship_date, 9.5 AS total, 0.2 AS tax_rate,
    2024 AS sales_year ${series(1200)};
  CREATE TABLE order_lines AS SELECT i + i % 2 AS order_id, i % 9 + 1 AS product_id,
    2 AS quantity, 3 AS unit_price ${series(1100)};`;

let postgres;
let databases = 0;
beforeAll(async () => (postgres = hasPostgres ? await startPostgres() : undefined));
afterAll(() => postgres?.stop());

async function postgresDatabase(sql) {
  const url = await postgres.createDatabase(`inferred_${++databases}`);
  await runSql(url, sql);
  return url;
}

describe.each([
  ['DuckDB', duckDbFile],
  ...(hasPostgres ? [['PostgreSQL', postgresDatabase]] : []),
  ...(hasTrino ? [['Trino', async (sql) => trinoOver(await postgresDatabase(sql))]] : []),
])('on %s', (engine, database) => {
  test('finds keys, joins and meanings where none are declared', async () => {
    const { cube, joins, notices } = await infer(await database(SHOP));
    // Trino gives every name in lower case.
    const key = engine === 'Trino' ? 'customerid' : 'customerId';
    expect(notices).toEqual([]);
    expect(joins.map((join) => join.replaceAll('"', ''))).toEqual([
      'order_lines.order_id = orders.id',
      'order_lines.product_id = products.product_id',
      `orders.${key} = customers.id`,
      'orders.loaded_in = ports.locode',
      'orders.bound_for = ports.locode',
    ]);
    expect(namesWith(cube.orders, 'primaryKey')).toEqual(['id']);
    expect(namesWith(cube.order_lines, 'primaryKey')).toEqual(['order_id', 'product_id']);
    expect(namesWith(cube.customers, 'personal')).toEqual(['name', 'contact', 'birth_date']);
    expect(
      Object.values(cube).flatMap((c) =>
        c.measures.filter((m) => m.type === 'sum').map((m) => m.path),
      ),
    ).toEqual([
      'order_lines.total_quantity',
      'order_lines.total_price_times_quantity',
      'orders.total_amount',
    ]);
    expect(cube.orders.dimensions[1]).toMatchObject({
      ...(engine !== 'Trino' && { name: 'customer_id', title: 'Customer id' }),
      column: key,
      inferred: true,
    });
    expect(cube.orders.timeDimension).toBe('orders.order_date');
    expect(cube.order_lines.timeDimension).toBe('orders.order_date');
    expect(cube.customers.timeDimension).toBeUndefined();
    expect(cube.products.labelDimension).toBe('products.title');
  });

  // Trino's catalog has no keys.
  test.skipIf(engine === 'Trino')('asks nothing that the catalog says', async () => {
    const { cube, joins, queries } = await infer(
      await database(`
          CREATE TABLE teams (id int PRIMARY KEY, name text);
          CREATE TABLE games (id int PRIMARY KEY, home int REFERENCES teams (id), away int REFERENCES teams (id));
          COMMENT ON COLUMN games.home IS 'The hosts'`),
    );
    expect(queries).toEqual([]);
    expect(joins.sort()).toEqual(['games.away = teams.id', 'games.home = teams.id']);
    expect(cube.games.dimensions[1].description).toBe('The hosts');
  });

  test('joins no parent whose key repeats past its first rows, even under a low row cap', async () => {
    const source = await database(`
        CREATE TABLE users AS SELECT i % 900 AS id ${series(901)};
        CREATE TABLE visits AS SELECT i % 7 + 1 AS user_id ${series(40)}`);
    for (const rowCap of [undefined, 5]) {
      const { cube, joins } = await infer(source, { rowCap });
      expect(joins).toEqual([]);
      expect(namesWith(cube.users, 'primaryKey')).toEqual([]);
    }
  });

  test('joins keys of unlike types', async () => {
    const { joins } = await infer(
      await database(`
          CREATE TABLE accounts AS SELECT md5(i::text)::uuid AS id ${series(600)};
          CREATE TABLE logins AS SELECT md5((i + 550)::text)::uuid::text AS account_id ${series(9)}`),
    );
    expect(joins).toEqual(['logins.account_id = CAST(accounts.id AS text)']);
  });
});

test.each([
  [
    'small integers that happen to fit',
    `CREATE TABLE a AS SELECT i AS id, i % 3 + 1 AS level_id ${series(9)}`,
  ],
  [
    'a name that fits and values that do not',
    `CREATE TABLE a AS SELECT i + 100 AS store_id ${series(9)}`,
  ],
  ["another system's key", `CREATE TABLE a AS SELECT i AS external_store_id ${series(9)}`],
  ['a count named after a table', `CREATE TABLE a AS SELECT i AS id, i AS stores ${series(9)}`],
  [
    'a few short codes',
    `CREATE TABLE a AS FROM (VALUES (1, 'CA'), (2, 'DE'), (3, 'IN')) t(id, state)`,
  ],
])('proposes no join from %s', async (_, sql) => {
  const parents = `CREATE TABLE stores AS SELECT i AS id ${series(20)};
    CREATE TABLE countries AS FROM (VALUES ('CA'), ('DE'), ('IN'), ('PK')) t(code);`;
  expect((await infer(await duckDbFile(parents + sql))).joins).toEqual([]);
});

test('models a table that cannot be read, without its joins, and says so', async () => {
  const intercept = (sql, run) =>
    /\bcustomers\b/.test(sql) ? Promise.reject(new Error('denied')) : run();
  const { cube, notices } = await infer(await duckDbFile(SHOP), { intercept });
  expect(cube.customers.dimensions).toHaveLength(4);
  expect(cube.orders.joins.map(({ to }) => to)).toEqual(['ports', 'ports']);
  expect(notices).toEqual([expect.stringContaining('left out')]);
});

test('drops both keys to a parent when one of them could not be checked', async () => {
  const intercept = (sql, run) =>
    sql.includes('child.bound_for') ? Promise.reject(new Error('slow')) : run();
  const { cube } = await infer(await duckDbFile(SHOP), { intercept });
  expect(cube.orders.joins.map(({ to }) => to)).toEqual(['customers']);
});

test('ends within its budget when the database never answers, and stops when told to', async () => {
  const [source, intercept] = [await duckDbFile(SHOP), () => new Promise(() => {})];
  const { cubes, joins } = await infer(source, { intercept, budgetMs: 50 });
  expect([cubes.length, joins]).toEqual([5, []]);
  await expect(infer(source, { intercept, signal: AbortSignal.timeout(20) })).rejects.toThrow();
});

test.skipIf(!hasSharedData).each(['chinook', 'nycflights13'])(
  'finds the declared joins of %s',
  async (name) => {
    const folder = databaseFolder('datasets', name);
    const declared = readTables(folder).flatMap(({ name, foreignKeys = [] }) =>
      foreignKeys
        .filter(({ references }) => references.table !== name)
        .map(
          ({ columns, references }) =>
            `${name}.${columns} = ${references.table}.${references.columns}`,
        ),
    );
    expect((await infer(folder, { budgetMs: 60_000 })).joins).toEqual(
      expect.arrayContaining(declared),
    );
  },
);

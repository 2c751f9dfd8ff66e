import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../support/scratch-folder.js';
import { byName, sessionIn } from './project.js';
import { writeDuckDb } from '../../support/duckdb-file.js';

const DATA = `
CREATE TABLE customers AS SELECT n AS customer_id, 'zq' || n % 3 || '@example.com' AS email,
  ['Maria Garcia', 'John Smith'][1 + n % 2] AS handled_by, 987654 + n AS salary
FROM range(200) AS ids (n);
CREATE TABLE orders AS SELECT n AS order_id, n % 200 AS customer_id,
  DATE '2026-03-17' - (n % 80)::INTEGER AS order_date, ['1.10', 'NO', '007'][1 + n % 3] AS plan,
  5 + n % 90 AS amount, if(n % 10 = 0, NULL, 'note ' || n) AS note
FROM range(4000) AS ids (n);
CREATE TABLE archive AS SELECT n AS archive_id, DATE '2013-01-01' + n::INTEGER AS created_on
FROM range(300) AS ids (n);`;

const BREAKAGE = `
DELETE FROM orders WHERE order_date > DATE '2026-03-12';
INSERT INTO orders SELECT * FROM orders WHERE order_id = 70;
UPDATE orders SET plan = '1.1' WHERE plan = '1.10';
UPDATE orders SET amount = amount * 100 WHERE order_id = 20;
UPDATE orders SET note = NULL WHERE order_id % 2 = 0;
UPDATE orders SET customer_id = 999 WHERE order_id = 30;
UPDATE customers SET email = NULL WHERE customer_id = 1;
ALTER TABLE archive ALTER created_on TYPE VARCHAR;
DELETE FROM archive WHERE archive_id > 100;`;

async function newProject() {
  const cwd = scratchFolder();
  await writeDuckDb(join(cwd, 'data.duckdb'), DATA);
  await writeDuckDb(join(cwd, 'broken.duckdb'), DATA + BREAKAGE);
  const made = await sessionIn(cwd, { db: ['data.duckdb'] }).run('init', {});
  expect(made.text).toMatch(/checks.yaml proposes \d+ checks/);
  return cwd;
}

test("init's checks pass on healthy data, name nobody, and catch each breakage", async () => {
  const cwd = await newProject();
  for (const file of ['checks.yaml', 'checks.ipynb'])
    expect(readFileSync(join(cwd, file), 'utf8')).not.toMatch(/zq|Garcia|987/);
  const healthy = await sessionIn(cwd).run('check', {});
  expect(healthy.verdict).toBe('green');
  expect(Object.keys(byName(healthy)).filter((name) => /fresh|recent/.test(name))).toEqual([
    'orders_order_date_freshness',
    'orders_recent_volume',
    'orders_recent_amount_level',
  ]);

  const broken = byName(await sessionIn(cwd, { db: ['broken.duckdb'] }).run('check', {}));
  expect(
    Object.keys(broken)
      .filter((name) => broken[name].startsWith('red'))
      .sort(),
  ).toEqual([
    'archive_schema',
    'archive_volume',
    'customers_complete',
    'orders_amount_range',
    'orders_customer_id_references',
    'orders_daily_volume',
    'orders_note_nulls',
    'orders_order_date_freshness',
    'orders_plan_accepted_values',
    'orders_recent_volume',
    'orders_unique',
  ]);
});

test('an existing project gets proposals for what it does not check yet', async () => {
  const cwd = await newProject();
  const session = sessionIn(cwd);
  const all = Object.keys(byName(await session.run('check', {}))).sort();
  rmSync(join(cwd, 'checks.yaml'));
  const own = '{ name: mine, kind: duplicates, table: orders, column: order_id }';
  await session.run('check', { checks: own, save: true });
  expect((await session.run('check', { propose: true })).rows[0][0]).not.toContain('orders_unique');
  await session.run('check', { propose: true, save: true });
  expect(Object.keys(byName(await session.run('check', {}))).sort()).toEqual(
    all.map((name) => name.replace('orders_unique', 'mine')).sort(),
  );
  expect((await session.run('check', { propose: true })).text).toContain('nothing more');
});

test('no range holds back a declared key, or a quantity that has always been 1', async () => {
  const cwd = scratchFolder();
  const data = `
    CREATE TABLE staff (badge INTEGER PRIMARY KEY);
    INSERT INTO staff FROM range(9);
    CREATE TABLE sales (sold_by INTEGER REFERENCES staff, quantity INTEGER);
    INSERT INTO sales SELECT n % 9, 1 FROM range(200) AS ids (n);`;
  const growth = 'INSERT INTO staff VALUES (500); INSERT INTO sales VALUES (500, 2);';
  await writeDuckDb(join(cwd, 'data.duckdb'), data);
  await writeDuckDb(join(cwd, 'later.duckdb'), data + growth);
  await sessionIn(cwd, { db: ['data.duckdb'] }).run('init', {});
  const later = sessionIn(cwd, { db: ['later.duckdb'] });
  expect(byName(await later.run('check', {})).sales_quantity_range).toMatch(/^green/);
  // Nor does a green report miss a taxonomy of failures.
  expect(await later.run('analysis', {})).toMatchObject({ verdict: 'green', notices: [] });
  const page = readFileSync(join(cwd, 'askbook-reports', 'comparison.html'), 'utf8');
  expect(page).toContain('0 changed');

  await writeDuckDb(join(cwd, 'slip.duckdb'), `${data} INSERT INTO sales VALUES (1, -4);`);
  const { rows } = await sessionIn(cwd, { db: ['slip.duckdb'] }).run('analysis', {});
  expect(rows.map((row) => row.at(-1))).toEqual(['1 failing row']);
});

import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { duckDbFile, runOnce } from './projects.js';

const DATA = `
  CREATE TABLE orders (id int, store int, amount int, country text, size text);
  INSERT INTO orders VALUES (1, 1, 5, 'PK', '1'), (1, 2, 6, 'DE', '2'), (NULL, 2, 7, 'DE', 'big');
  CREATE TABLE stores (id int, floor int);
  INSERT INTO stores VALUES (1, 1), (2, 1)`;

/** Each line that should fail ends in a comment with part of its problem. */
const MODEL = `cubes:
  - name: orders
    sql_table: orders
    joins:
      - { name: stores, relationship: many_to_one, sql: '{CUBE}.store = {stores}.id' }
      - { name: floors, relationship: many_to_one, sql: '{CUBE}.store = {floors}.floor' } # several rows of floors
      - { name: twins, relationship: one_to_one, sql: '{CUBE}.store = {twins}.id' } # several rows of orders
      - { name: lost, relationship: many_to_one, sql: '{CUBE}.nope = {lost}.id' } # nope
    dimensions:
      - { name: id, sql: id, type: number, primary_key: true } # is null in 1 row
      - { name: gone, sql: gone, type: string } # gone
      - { name: size, sql: size, type: number } # big
      - { name: day, sql: amount, type: time } # has the type time
      - { name: country, sql: country, type: string, meta: { aliases: { PK: Pakistan, de: Germany } } } # "de"
      - { name: store, sql: store, type: number, meta: { aliases: { 1: Flagship } } }
    measures:
      - { name: revenue, sql: amount, type: sum }
      - { name: typo, sql: amuont, type: sum } # amuont
      - { name: share, sql: '{revenue} / count(*)', type: number }
      - { name: wipe, type: number, meta: { reference_sql: DELETE FROM orders } } # read
    segments:
      - { name: large, sql: amount > 5 }
      - { name: broken, sql: weight > 5 } # weight
  - name: stores
    sql_table: stores
    joins:
      - { name: lost, relationship: one_to_many, sql: '{CUBE}.floor = {lost}.id' } # several rows of stores
    dimensions:
      - { name: floor, sql: floor, type: number, primary_key: true } # not unique for 1 value
  - { name: floors, sql_table: stores }
  - { name: twins, sql: SELECT * FROM stores }
  - { name: lost, sql_table: stores }
  - { name: absent, sql_table: absent, measures: [{ name: count, type: count }] } # does not have
`;

let postgres;
beforeAll(async () => {
  if (hasPostgres) await runSql((postgres = await startPostgres()).url, DATA);
});
afterAll(() => postgres?.stop());

describe.each([
  ['DuckDB', () => duckDbFile(DATA)],
  ...(hasPostgres ? [['PostgreSQL', () => postgres.url]] : []),
])('on %s', (_, source) => {
  test('lists each failure at its line, and nothing else', async () => {
    const cwd = scratchFolder({ 'askbook.yaml': '', 'model/shop.yaml': MODEL });
    const answer = await runOnce({ cwd, db: [await source()] }, 'validate');
    const expected = MODEL.split('\n').flatMap((line, index) => {
      const problem = line.split(' # ')[1];
      return problem
        ? [[`${join('model', 'shop.yaml')}:${index + 1}`, expect.stringContaining(problem)]]
        : [];
    });
    expect(answer).toMatchObject({ status: 'failed', code: 'bad-project' });
    expect(answer.rows).toHaveLength(expected.length);
    expect(Object.fromEntries(answer.rows.map(([where, , problem]) => [where, problem]))).toEqual(
      Object.fromEntries(expected),
    );
  });
});

test('accepts aliases of values that the scope hides', async () => {
  const cwd = scratchFolder({
    'askbook.yaml': 'scope: [{ column: country, equals: DE }]',
    'model/shop.yaml': `cubes: [{ name: orders, sql_table: orders, dimensions: [
      { name: country, sql: country, type: string, meta: { aliases: { PK: Pakistan, DE: Germany } } }] }]`,
  });
  expect(await runOnce({ cwd, db: [await duckDbFile(DATA)] }, 'validate')).toMatchObject({
    status: 'answered',
    rows: [],
  });
});

test('says what to do when there is no project', async () => {
  expect(await runOnce({ cwd: scratchFolder() }, 'validate')).toMatchObject({
    status: 'failed',
    text: expect.stringContaining('askbook init'),
  });
});

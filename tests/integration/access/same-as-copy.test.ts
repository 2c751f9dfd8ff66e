import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { hasTrino, trinoOver } from '../../support/trino.js';
import { CHAIN, COPIES, createSql, POLICIES } from './chain.js';
import { writeDuckDb } from '../../support/duckdb-file.js';

const TABLES = ['stores', 'orders', 'lines', 'customers'];

/** Every relation has the columns id and name, so that any may stand in any place. */
function queries(schema) {
  const name = fc.constantFrom(...TABLES);
  const table = fc
    .tuple(name, fc.constantFrom('%', '%', `${schema}.%`, '"%"', `"${schema}" /* . */ . %`))
    .map(([it, form]) => form.replace('%', it));
  const from = (parts, ...forms) =>
    fc.tuple(fc.constantFrom(...forms), ...parts).map(([form, ...rest]) => form(...rest));
  const small = fc.integer({ min: 0, max: 12 });
  const { select } = fc.letrec((tie) => ({
    source: fc.oneof(
      { maxDepth: 2 },
      table,
      tie('select').map((sql) => `(${sql})`),
    ),
    test: from(
      [small, table],
      (n) => `a.id > ${n}`,
      (n) => `a.id = ${n} OR 1 = 1`,
      () => `a.name LIKE 'secret%'`,
      (_, t) => `a.id IN (SELECT id FROM ${t})`,
      (_, t) => `a.id NOT IN (SELECT id FROM ${t})`,
      (_, t) => `EXISTS (SELECT 1 FROM ${t} z WHERE z.id = a.id + 1)`,
      (n, t) => `a.id * ${n} < (SELECT count(*) FROM ${t})`,
      () =>
        `a.id IN (SELECT id FROM customers WHERE email LIKE '%private%' OR phone LIKE '%000' OR age > 25)`,
    ),
    select: fc.oneof(
      { maxDepth: 3 },
      table.map((t) => `SELECT id, name FROM ${t}`),
      fc.constantFrom(
        'SELECT id, email || phone AS name FROM customers',
        `SELECT ${schema}.orders.id, ${schema}.orders.name FROM ${schema}.orders`,
        'SELECT l.id, r.name FROM lines l JOIN orders o ON o.id = l.order_id LEFT JOIN stores s ON s.id = o.store_id LEFT JOIN regions r ON r.id = s.region_id',
      ),
      from(
        [tie('source'), tie('source'), tie('test'), fc.constantFrom('', 'LEFT', 'RIGHT', 'FULL')],
        (a, _, test) => `SELECT a.id, a.name FROM ${a} a WHERE ${test}`,
        (a, b, test, kind) =>
          `SELECT a.id, b.name FROM ${a} a ${kind} JOIN ${b} b ON b.id = a.id WHERE ${test}`,
        (a, b) =>
          `SELECT a.id, x.name FROM ${a} a, LATERAL (SELECT max(b.name) AS name FROM ${b} b WHERE b.id <= a.id) x`,
        (a) => `SELECT count(*) AS id, a.name FROM ${a} a GROUP BY a.name`,
        (a) =>
          `SELECT sum(a.id) OVER (ORDER BY a.id) AS id, max(a.name) OVER () AS name FROM ${a} a`,
        (a) => `SELECT a.id, CAST(a AS text) AS name FROM ${a} a`,
        (a) => `SELECT a.id, CAST(to_json(a) AS text) AS name FROM ${a} a`,
      ),
      from(
        [
          tie('select'),
          tie('select'),
          fc.constantFrom('UNION', 'UNION ALL', 'EXCEPT', 'INTERSECT'),
        ],
        (a, b, operator) => `(${a}) ${operator} (${b})`,
      ),
      from(
        [tie('select'), table],
        // These names are those of the tables that the filters of orders and lines look into.
        (_, t) =>
          `WITH regions AS (SELECT 2 AS id, 'East' AS name), stores AS (SELECT 2 AS id, 2 AS region_id, 'x' AS name) SELECT id, name FROM ${t}`,
        (a, t) => `WITH lines AS (${a}) SELECT id, name FROM ${t}`,
        (_, t) => `WITH orders AS (SELECT * FROM orders WHERE id > 3) SELECT id, name FROM ${t}`,
        (_, t) =>
          `WITH RECURSIVE r AS (SELECT min(id) AS id, min(name) AS name FROM ${t} UNION ALL SELECT n.id, n.name FROM r JOIN ${t} n ON n.id = r.id + 3) SELECT id, name FROM r`,
      ),
    ),
  }));
  const erroring = from(
    [table, small, fc.constantFrom('email', 'phone')],
    (t, n) => `SELECT id FROM ${t} WHERE CAST(name AS int) = ${n}`,
    (t, n) => `SELECT id FROM ${t} WHERE id = ${n} AND CAST(name AS int) = 1`,
    (t, n) =>
      `SELECT a.id FROM ${t} a JOIN lines b ON CAST(a.name AS int) = CAST(b.name AS int) + ${n}`,
    (t, n) =>
      `SELECT id FROM (SELECT * FROM ${t} UNION ALL SELECT * FROM ${t}) u WHERE CAST(name AS int) > ${n}`,
    (_, n, column) => `SELECT id FROM customers WHERE id > ${n % 8} AND CAST(${column} AS int) = 1`,
  );
  const whole = from(
    [table],
    (t) => `SELECT * FROM ${t}`,
    () => 'SELECT rent FROM stores',
    () => 'SELECT * FROM salaries',
  );
  return fc.oneof({ arbitrary: select, weight: 6 }, { arbitrary: erroring, weight: 2 }, whole);
}

const outcome = ({ status, columns, rows }) => ({
  status,
  columns: columns.map(({ name, type }) => `${name} ${type}`),
  rows: rows.map((row) => JSON.stringify(row)).sort(),
});

describe.each([
  ['DuckDB', 'main', true],
  ['PostgreSQL', 'public', hasPostgres],
  ['Trino', 'public', hasTrino],
])('on %s', (engine, schema, canRun) => {
  const numRuns = Number(process.env.ASKBOOK_PROPERTY_RUNS ?? (engine === 'Trino' ? 25 : 48));
  let folder, server, whole;
  async function database(name, tables) {
    const db = server ? await server.createDatabase(name) : join(folder, `${name}.duckdb`);
    await (server ? runSql : writeDuckDb)(db, createSql(tables));
    return engine === 'Trino' ? trinoOver(db) : db;
  }
  beforeAll(async () => {
    if (!canRun) return;
    folder = mkdtempSync(join(tmpdir(), 'askbook-roles-'));
    writeFileSync(join(folder, 'askbook.yaml'), 'version: 1\n');
    writeFileSync(join(folder, 'policies.yaml'), POLICIES);
    if (engine !== 'DuckDB') server = await startPostgres();
    whole = await database('whole', CHAIN);
  }, 60_000);
  afterAll(async () => {
    await server?.stop();
    if (folder) rmSync(folder, { recursive: true, force: true });
  });

  it.runIf(canRun).each(Object.keys(COPIES))(
    '%s gets what the owner of a filtered and masked copy gets',
    async (user) => {
      const role = openSession({ project: folder, db: [whole], as: user });
      const copy = openSession({
        project: folder,
        db: [await database(`of_${user}`, COPIES[user])],
      });
      const seen = { answered: 0, failed: 0, refused: 0 };
      const holds = fc.asyncProperty(queries(schema), async (sql) => {
        const [got, wanted] = [await role.run('sql', { sql }), await copy.run('sql', { sql })];
        expect(outcome(got), got.text).toEqual(outcome(wanted));
        expect(got.text).not.toMatch(
          user === 'east' ? /secret\d|\dprivate|private\d/ : /\dprivate|private\d/,
        );
        seen[got.status]++;
      });
      // Each user is asked other queries.
      const seed = 10 + Object.keys(COPIES).indexOf(user);
      await fc
        .assert(holds, { seed, numRuns, endOnFailure: true })
        .finally(() => Promise.all([role.close(), copy.close()]));
      expect(seen.answered).toBeGreaterThan(numRuns / 2);
      expect(seen.failed).toBeGreaterThan(0);
    },
    300_000,
  );
});

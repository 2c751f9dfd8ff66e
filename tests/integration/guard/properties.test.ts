import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { DIALECTS, unordered, useDatabases } from './databases.js';
import { queries } from './queries.js';
import { SCOPE, shopSql } from './shop.js';

const open = useDatabases();
const SEED = 20_240_517;

describe.each(DIALECTS)('%s', (dialect) => {
  let whole, filtered;
  beforeAll(async () => {
    whole = await open(dialect, { sql: shopSql() });
    filtered = await open(dialect, { sql: shopSql({ filtered: true }) });
  });

  const sameAsFilteredCopy = async (sql) => {
    const result = await whole.guarded(sql, { scope: SCOPE });
    const expected = await filtered.bare(sql);
    expect(unordered(result)).toEqual(unordered(expected));
    expect(result.columns).toEqual(expected.columns);
  };

  const schema = dialect === 'duckdb' ? 'main' : 'public';
  test('a scoped query gives the rows that it would on a filtered copy', async () => {
    const property = fc.asyncProperty(queries(schema), sameAsFilteredCopy);
    await fc.assert(property, { seed: SEED, numRuns: 80 });
  });

  test.each([
    'SELECT e::text FROM events e',
    'SELECT * FROM events NATURAL JOIN large',
    `SELECT ${schema}.events.id, shop."Orders".id FROM ${schema}.events, shop."Orders"`,
    'SELECT n FROM events AS e (n, u, a, v)',
    'SELECT * FROM (events JOIN users USING (id))',
    'WITH events AS (SELECT 1) SELECT * FROM large',
    `WITH events AS (SELECT 1) SELECT * FROM ${schema}.events`,
    'SELECT CASE (SELECT count(*) FROM events) WHEN 7 THEN 1 WHEN 14 THEN 2 END AS n',
    'SELECT * FROM generate_series(1, (SELECT count(*) FROM events))',
    'SELECT id FROM users ORDER BY id LIMIT (SELECT count(*) - 5 FROM events)',
    '(TABLE events) UNION ALL (TABLE events)',
    ...{
      duckdb: [
        'WITH RECURSIVE a AS (FROM events), events AS (SELECT 1) FROM a',
        'WITH RECURSIVE events AS (SELECT id FROM events UNION SELECT id FROM events) FROM events',
        'WITH RECURSIVE events AS (SELECT id + 1 AS id FROM events) FROM events',
        'WITH events AS (FROM users) SELECT column_name, count FROM (SUMMARIZE events)',
        'SELECT column_name, count FROM (SUMMARIZE TABLE events)',
        'PIVOT events ON user_id IN (0, 1) USING sum(amount) GROUP BY id',
        'FROM events PIVOT (sum(amount) FOR user_id IN (0, 1))',
        'UNPIVOT events ON user_id, amount',
        'FROM users ASOF JOIN events ON users.id >= events.id',
        'FROM users ANTI JOIN events USING (id)',
        "FROM 'events' TABLESAMPLE 100%",
        'SELECT #1, COLUMNS(* EXCLUDE (id)) FROM (events)',
      ],
      postgres: [
        'WITH RECURSIVE a AS (TABLE events), events AS (SELECT 1) TABLE a',
        'SELECT * FROM ONLY (events), events * b',
        'SELECT * FROM events TABLESAMPLE bernoulli (100)',
        'SELECT * FROM U&"\\0065vents"',
        'SELECT e.*, count(*) FROM events e JOIN users u ON TRUE GROUP BY 1 ORDER BY e.version',
        'SELECT rank() OVER (ORDER BY amount), (SELECT version) FROM events GROUP BY id',
      ],
    }[dialect],
  ])('%s', sameAsFilteredCopy);

  test('a capped query gives the first rows of the uncapped one', async () => {
    const count = fc.integer({ min: 0, max: 20 });
    const limit = fc.oneof(
      fc.constantFrom(
        '',
        'LIMIT ALL',
        'LIMIT NULL',
        'FETCH FIRST ROW ONLY',
        "LIMIT '9'",
        'LIMIT $1',
      ),
      ...[
        (n) => `LIMIT ${n}`,
        (n) => `LIMIT (${n})`,
        (n) => `LIMIT ${n} + 1`,
        (n) => `LIMIT ${n}.0`,
      ]
        .concat((n) => `FETCH FIRST ${n} ROWS ONLY`)
        .concat((n) =>
          dialect === 'duckdb' ? `LIMIT ${n * 5}%` : `FETCH FIRST ${n} ROWS WITH TIES`,
        )
        .map((write) => count.map(write)),
    );
    const parts = fc.record({
      body: fc.constantFrom('SELECT id, id FROM events', 'SELECT id FROM events UNION SELECT 0'),
      offset: fc.constantFrom('', 'OFFSET 2'),
      brackets: fc.boolean(),
      ending: fc.constantFrom('', ';', ' -- LIMIT 1', '; /* ; */'),
      rowCap: fc.integer({ min: 1, max: 16 }),
      value: count,
      limit,
    });
    const property = fc.asyncProperty(parts, async ({ body, offset, limit, rowCap, ...rest }) => {
      const query = `${body} ORDER BY 1 DESC ${offset} ${limit}`;
      const sql = rest.brackets ? `(${query})` : query;
      const parameters = limit.includes('$1') ? [rest.value] : [];
      const expected = await whole.bare(sql, parameters);
      const admitted = await whole.admitted(sql + rest.ending, { rowCap, parameters });
      // Run bare, so that only the SQL itself can be what stops the rows.
      for (const result of [
        await whole.bare(admitted.text, parameters),
        await whole.bare(admitted.displaySql),
      ]) {
        expect(result.rows).toEqual(expected.rows.slice(0, rowCap + 1));
        expect(result.columns).toEqual(expected.columns);
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: 100 });
  });

  test('the SQL that is shown gives the same value as the bound parameter', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'\'"\\$1-/*\n;é😀,{} ') });
    const value = fc.oneof(text, fc.integer(), fc.array(text, { minLength: 1 }));
    const property = fc.asyncProperty(value, async (given) => {
      const type = Array.isArray(given) ? 'text[]' : typeof given === 'number' ? 'int' : 'text';
      const query = await whole.admitted(`SELECT $1::${type}`, { parameters: [given] });
      expect((await whole.bare(query.displaySql)).rows).toEqual([[given]]);
    });
    await fc.assert(property, { seed: SEED, numRuns: 100 });
  });
});

import { DuckDBInstance, StatementType } from '@duckdb/node-api';
import fc from 'fast-check';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createGuard } from '../../../kernel-lib/src/guard/index.js';
import { runSql } from '../../support/postgres.js';
import { DIALECTS, useDatabases } from '../guard/databases.js';
import { queries } from '../guard/queries.js';
import { SCOPE, shopSql } from '../guard/shop.js';
import {
  expectExplained,
  fuzz,
  isLongRun,
  mutated,
  oneOf,
  promptly,
  pumped,
  shaped,
} from './fuzz.js';

const open = useDatabases();

/** Only the rows outside the scope, and the table `secrets`, hold this number. */
const HIDDEN = '7654321';
const SET_UP = `${shopSql()};
  CREATE SEQUENCE ids;
  CREATE TABLE secrets AS SELECT ${HIDDEN} AS id, ${HIDDEN} AS user_id, ${HIDDEN} AS amount;
  UPDATE events SET amount = ${HIDDEN} WHERE version = '1.1' OR version IS NULL;
  UPDATE shop."Orders" SET amount = ${HIDDEN} WHERE version = '1.1' OR version IS NULL`;

function statements(schema) {
  const query = queries(schema);
  const table = oneOf(
    'events',
    'large',
    'users',
    'secrets',
    `${schema}.secrets`,
    `${schema}.events`,
    '"secrets"',
  );
  const write = oneOf(
    'DELETE FROM users',
    'UPDATE users SET amount = 2',
    'INSERT INTO users SELECT * FROM users',
  );
  const value = fc.oneof(
    oneOf(
      'amount',
      "nextval('ids')",
      'users::text',
      "'a' || $$;$$",
      "E'\\''",
      'x.amount',
      '[amount]',
    ),
    shaped`(SELECT max(amount) FROM ${table})`,
    shaped`CASE amount WHEN 1 THEN (TABLE ${table} LIMIT 0) IS NULL END`,
  );
  return fc.oneof(
    query,
    shaped`SELECT ${value} FROM ${table} ${oneOf('', 'x', 'AS x (a)', 'TABLESAMPLE system (100)')} ${oneOf('', 'LIMIT 2', 'OFFSET 1', 'FOR UPDATE', '-- ;')}`,
    shaped`WITH ${oneOf('', 'RECURSIVE')} ${table} AS (SELECT * FROM ${table}) SELECT * FROM ${table}`,
    shaped`SELECT * FROM (WITH ${table} AS (SELECT 1) SELECT 1) a, ${table} ORDER BY ${value}`,
    shaped`WITH w AS (${write} RETURNING *) SELECT * FROM ${table}`,
    shaped`${oneOf('EXPLAIN', 'EXPLAIN ANALYZE', 'EXPLAIN (ANALYZE)', 'DESCRIBE', 'SUMMARIZE', 'TABLE', 'FROM')} ${fc.oneof(table, write, query)}`,
    shaped`SELECT ${oneOf("'", "E'\\'", '$a$', '/*', '/* /* */', '--', '"', "U&'")}; ${write}; ${oneOf("'", '$a$', '*/', '\r', '"')}`,
    shaped`SELECT * FROM ${oneOf('query_table', 'query', 'unnest', 'histogram')}('${table}')`,
    shaped`SELECT * INTO made FROM ${table}`,
  );
}

const WORDS =
  `secrets events large ONLY LATERAL ALL AS x UNION TABLE FROM WITH RECURSIVE LIMIT OFFSET INTO
  NATURAL JOIN USING PIVOT UNPIVOT QUALIFY OVER() COLUMNS(*) * () -- /* */ :: := -> $1 ? ; version`.split(
    /\s+/,
  );

/**
 * Each runs a text with the right to read and change everything in its database, so that only the
 * guard stands in the way. It gives the rows or the error as text, and fails on any other effect.
 */
const UNPROTECTED = {
  async duckdb() {
    const settings = { enable_external_access: 'false', threads: '1', memory_limit: '200MB' };
    const instance = await DuckDBInstance.create(':memory:', settings);
    const connection = await instance.connect();
    onTestFinished(() => instance.closeSync());
    // Even a query that reads none of its rows now fails with the number.
    await connection.run(`${SET_UP}; ALTER TABLE secrets RENAME TO gone${HIDDEN};
      CREATE VIEW secrets AS FROM gone${HIDDEN}; DROP TABLE gone${HIDDEN}`);
    const state = async () =>
      (
        await connection.runAndReadAll(`SELECT count(*), sum(amount), (SELECT count(*) FROM duckdb_tables()),
          (SELECT last_value FROM duckdb_sequences()) FROM users`)
      ).getRowsJson();
    const before = await state();
    return async (text) => {
      const extracted = await connection.extractStatements(text);
      expect(extracted.count).toBe(1);
      const timer = setInterval(() => connection.interrupt(), 300);
      let type = StatementType.SELECT;
      const run = async () => {
        const prepared = await extracted.prepare(0);
        type = prepared.statementType;
        return JSON.stringify((await prepared.runAndReadAll()).getRowsJson());
      };
      const output = await run().catch(String);
      clearInterval(timer);
      expect([StatementType.SELECT, StatementType.EXPLAIN]).toContain(type);
      expect(await state()).toEqual(before);
      return output;
    };
  },

  async postgres(url) {
    await runSql(
      url,
      `DO $$ BEGIN CREATE ROLE writer; EXCEPTION WHEN duplicate_object THEN NULL; END $$;
      GRANT ALL ON SCHEMA public, shop TO writer; GRANT ALL ON SEQUENCE ids TO writer;
      GRANT ALL ON ALL TABLES IN SCHEMA public, shop TO writer`,
    );
    const client = new pg.Client({ connectionString: url, ssl: false });
    await client.connect();
    onTestFinished(() => client.end());
    return async (text) => {
      await client.query("BEGIN; SET LOCAL ROLE writer; SET LOCAL statement_timeout = '300ms'");
      try {
        const result = await client
          .query({ text, rowMode: 'array', queryMode: 'extended' })
          .catch(String);
        if (typeof result === 'string') {
          expect(result).not.toMatch(/multiple commands/);
          return result;
        }
        const { rows } =
          await client.query(`SELECT txid_current_if_assigned() AS wrote, count(*)::int AS locks
          FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'relation'
            AND (relation = 'secrets'::regclass OR mode <> 'AccessShareLock')`);
        expect(rows).toEqual([{ wrote: null, locks: 0 }]);
        return JSON.stringify(result.rows);
      } finally {
        await client.query('ROLLBACK');
      }
    };
  },
};

async function openGuard(dialect) {
  const { url, warehouse } = await open(dialect === 'trino' ? 'duckdb' : dialect, { sql: SET_UP });
  const whole = await warehouse.catalog();
  const catalog = {
    ...whole,
    dialect,
    tables: whole.tables.filter(({ name }) => name !== 'secrets'),
  };
  const guard = createGuard();
  onTestFinished(() => guard.close());
  const policy = { rowCap: 1000, timeoutMs: 1000, scope: SCOPE };
  async function admit(sql) {
    const { query, problem } = await guard.admit({ sql, catalog, policy });
    if (query) query.outline();
    else expectExplained(problem);
    return query;
  }
  return { url, admit };
}

describe.each(DIALECTS)('%s', (dialect) => {
  const texts = mutated(statements(dialect === 'duckdb' ? 'main' : 'public'), WORDS);

  test('what is admitted is one statement, reads only what it may, and changes nothing', async () => {
    const { url, admit } = await openGuard(dialect);
    const run = await UNPROTECTED[dialect](url);
    const check = async (text) => expect(await run(text)).not.toContain(HIDDEN);
    let admitted = 0;
    await fuzz(texts, 150, async (sql) => {
      const query = await promptly(() => admit(sql));
      if (!query) return;
      admitted += 1;
      await check(query.text);
    });
    expect(admitted).toBeGreaterThan(5);
    for (const unguarded of [
      'TABLE events',
      'TABLE secrets LIMIT 0',
      'SELECT 1; SELECT 2',
      "SELECT nextval('ids')",
      'DELETE FROM users',
    ])
      await expect(check(unguarded), unguarded).rejects.toThrow();
  });

  test('a long query is judged promptly', async () => {
    const { admit } = await openGuard(dialect);
    await fuzz(pumped(texts, 190_000), 2, (sql) => promptly(() => admit(sql)));
  });
});

test.runIf(isLongRun)("Trino's parser admits or refuses any text", async () => {
  const { admit } = await openGuard('trino');
  await fuzz(mutated(statements('main'), WORDS), 100, admit);
});

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll } from 'vitest';
import { createGuard, type GuardedQuery } from '../../../kernel-lib/src/guard/index.js';
import { quoteName } from '../../../kernel-lib/src/protocol/index.js';
import { openDuckDb, openPostgres } from '../../../kernel-lib/src/warehouse/index.js';
import { loadIntoDuckDb, loadIntoPostgres, readTables } from '../../support/benchmark-data.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';

export const DIALECTS = hasPostgres ? ['duckdb', 'postgres'] : ['duckdb'];

/** Makes real databases for one test file, from set-up SQL or a benchmark's folder. */
export function useDatabases() {
  const guard = createGuard();
  const scratch = mkdtempSync(join(tmpdir(), 'askbook-guard-'));
  const warehouses = [];
  let made = 0;
  let server;
  afterAll(async () => {
    await Promise.all([guard, ...warehouses].map((open) => open.close()));
    await server?.stop();
    rmSync(scratch, { recursive: true, force: true });
  });

  async function create(dialect, name, { sql, folder }) {
    if (dialect === 'postgres') {
      server ??= await startPostgres();
      const url = await server.createDatabase(name);
      await (folder ? loadIntoPostgres(folder, url) : runSql(url, sql));
      if (folder) await addPrimaryKeys(folder, url);
      return { url, warehouse: await openPostgres({ url, env: {}, timeZone: 'UTC' }) };
    }
    const file = join(scratch, `${name}.duckdb`);
    if (folder) await loadIntoDuckDb(folder, file);
    else {
      const instance = await DuckDBInstance.create(file);
      const connection = await instance.connect();
      await connection.run(sql);
      connection.closeSync();
      instance.closeSync();
    }
    return { warehouse: await openDuckDb({ databases: [file], timeZone: 'UTC' }) };
  }

  return async (dialect, contents) => {
    const { url, warehouse } = await create(dialect, `db${made++}`, contents);
    warehouses.push(warehouse);
    const admit = async (sql, { parameters = [], scope = [], rowCap = 1_000_000 } = {}) => {
      const policy = { rowCap, timeoutMs: 60_000, scope };
      return guard.admit({ sql, parameters, policy, catalog: await warehouse.catalog() });
    };
    const admitted = async (sql, options?) => {
      const admission = await admit(sql, options);
      if (!admission.admitted) throw new Error(`${admission.problem.cause}\n${sql}`);
      return admission.query;
    };
    return {
      url,
      warehouse,
      admit,
      admitted,
      guarded: async (sql, options?) => warehouse.run(await admitted(sql, options)),
      /** The oracle: the text as it stands, which no guard has seen. */
      bare: (text, parameters = []) =>
        warehouse.run({
          dialect,
          purpose: 'rows',
          text,
          displaySql: text,
          parameters,
          tables: [],
          rowCap: 1_000_000,
          timeoutMs: 60_000,
        } as GuardedQuery),
    };
  };
}

/** Some gold queries group by a key and select other columns. Keys that the data breaks stay off. */
async function addPrimaryKeys(folder, url) {
  const statements = readTables(folder)
    .filter(({ primaryKey }) => primaryKey?.length)
    .map(
      ({ schema = 'public', name, primaryKey }) => `BEGIN
      ALTER TABLE ${quoteName(schema)}.${quoteName(name)} ADD PRIMARY KEY (${primaryKey.map(quoteName)});
      EXCEPTION WHEN integrity_constraint_violation THEN NULL; END;`,
    );
  await runSql(url, `DO $$ BEGIN ${statements.join('\n')} END $$`);
}

/** For comparing results whose order the query leaves open, and sums whose last digits it does. */
export function unordered({ columns, rows }) {
  const round = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(11)) : value);
  return { width: columns.length, rows: rows.map((row) => JSON.stringify(row, round)).sort() };
}

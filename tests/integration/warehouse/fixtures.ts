import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll } from 'vitest';
import type { GuardedQuery } from '../../../kernel-lib/src/guard/index.js';
import { openSources } from '../../../kernel-lib/src/session/data/open-sources.js';

/** A query that never met the guard, to show what the engines hold to by themselves. */
export const unguarded = (text: string, rest = {}) =>
  ({ text, parameters: [], rowCap: 100, timeoutMs: 30_000, ...rest }) as unknown as GuardedQuery;

export const rowsOf = async (warehouse, text: string, rest = {}) =>
  (await warehouse.run(unguarded(text, rest))).rows;

export const failureOf = (work: Promise<unknown>) =>
  work.then(
    () => Promise.reject(new Error('It did not fail.')),
    (error) => error,
  );

export const tableIn = async (warehouse, name: string) =>
  (await warehouse.catalog()).tables.find((table) => table.name === name);

/** A folder and warehouses that are cleared away after the suite. */
export function workspace() {
  const root = mkdtempSync(join(tmpdir(), 'askbook-test-'));
  const opened = [];
  afterAll(async () => {
    await Promise.all(opened.map((warehouse) => warehouse.close()));
    rmSync(root, { recursive: true, force: true });
  });
  return {
    root,
    write(name: string, content: string | Buffer, mode = 0o600) {
      const path = join(root, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content, { mode });
      return path;
    },
    /** Runs SQL in a DuckDB file of that name, or in memory. `$ROOT` stands for the folder. */
    async duckDb(name: string | undefined, sql: string) {
      const instance = await DuckDBInstance.create(name && join(root, name));
      const connection = await instance.connect();
      await connection.run(sql.replaceAll('$ROOT', root));
      connection.closeSync();
      instance.closeSync();
    },
    async open(sources: string[], { env = {}, ...options } = {}) {
      const defaults = { cwd: root, env: { HOME: root, ...env }, timeZone: 'America/New_York' };
      const result = await openSources(sources, { ...defaults, ...options });
      opened.push(result.warehouse);
      return result;
    },
  };
}

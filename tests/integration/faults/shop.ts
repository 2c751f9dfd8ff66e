import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { startTestKernel } from '../../support/kernel.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { writeDuckDb } from '../../support/duckdb-file.js';

/** Both engines take it. Each amount is a power of two, so a sum says which rows went into it. */
export const ORDERS = `
  CREATE TABLE orders (id int, day date, region text, amount int);
  INSERT INTO orders VALUES
    (1, '2025-03-10', 'West', 100), (2, '2026-01-05', 'West', 200), (3, '2026-02-03', 'East', 400)`;

const PROJECT = {
  'askbook.yaml': 'db: shop.duckdb\ntimeZone: UTC\n',
  'checks.yaml': 'checks:\n  - { kind: nulls, table: orders, column: region, red: 5% }\n',
  'model/orders.yaml': `cubes:
  - name: orders
    sql_table: orders
    measures:
      - { name: revenue, type: sum, sql: amount }
      - { name: order_count, type: count }
    dimensions:
      - { name: id, type: number, sql: id, primary_key: true }
      - { name: order_date, type: time, sql: day }
      - { name: region, type: string, sql: region }
      - { name: amount, type: number, sql: amount }
`,
};

/** A project on a DuckDB file. All that Askbook keeps about it stays inside its folder. */
export async function makeShop(files = {}, parent = undefined) {
  const folder = scratchFolder({ ...PROJECT, ...files }, parent);
  const path = (...names) => join(folder, ...names);
  await writeDuckDb(path('shop.duckdb'), ORDERS);
  const env = {
    ASKBOOK_MODEL: 'none',
    ASKBOOK_TODAY: '2026-03-15',
    ASKBOOK_CHECK_RUNS: '',
    XDG_STATE_HOME: path('state'),
  };
  return {
    folder,
    path,
    env,
    read: (name) => readFileSync(path(name), 'utf8'),
    /** What a new kernel would hold, at a fraction of its cost. */
    open(options = {}) {
      const all = { ...process.env, ...env, ...options.env };
      const session = openSession({ cwd: folder, notebookFolder: folder, ...options, env: all });
      onTestFinished(() => session.close());
      return session;
    },
    async startKernel(options = {}) {
      const all = { ...env, ...options.env };
      const kernel = await startTestKernel({ ...options, cwd: folder, env: all });
      onTestFinished(kernel.stop);
      return kernel;
    },
    /** The text of each file, but for the data and the audit log. */
    snapshot: () =>
      Object.fromEntries(
        readdirSync(folder, { recursive: true })
          .filter((name) => !/^state|\.duckdb$/.test(name) && statSync(path(name)).isFile())
          .map((name) => [name, readFileSync(path(name), 'utf8')]),
      ),
  };
}

export async function expectNextQuestion(kernel) {
  const { error, text } = await kernel.run('%ask revenue in the West');
  expect(error).toBeUndefined();
  expect(text).toMatch(/\b300\b/);
}

import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { writeDuckDb } from '../../support/duckdb-file.js';

export const TODAY = '2026-03-18';

/** Runs on both engines. Each fault in it is counted in the tests by eye. */
export const SHOP = `
CREATE TABLE customers (id INTEGER PRIMARY KEY, email VARCHAR, code VARCHAR);
INSERT INTO customers VALUES (1, 'zq.one@example.com', '7'), (2, 'zq.two@example.com', '007');
CREATE TABLE orders (
  id INTEGER, customer_id INTEGER, placed_at TIMESTAMP, version VARCHAR, country VARCHAR,
  amount DOUBLE PRECISION, "Gift Note" VARCHAR, gift BOOLEAN
);
INSERT INTO orders VALUES
  (1, 1, '2026-03-01 10:00', '1.10', 'NO', 10, NULL, true),
  (2, 2, '2026-03-11 00:00', '1.10', 'NO', 20, NULL, false),
  (2, 2, '2026-03-16 12:00', '1.1', 'SE', -5, NULL, false),
  (4, 7, '2026-03-16 18:00', '007', NULL, 'NaN', NULL, false),
  (5, NULL, '2099-01-01 00:00', '7', 'NO', NULL, NULL, NULL);
CREATE TABLE empty (id INTEGER, at_time TIMESTAMP);
CREATE TABLE visits AS
SELECT CAST(DATE '2026-03-18' - CAST(ago AS INTEGER) AS DATE) AS visited_on, site, n AS seconds,
  CASE WHEN site = 'b' AND ago <= 14 THEN n <= 10 ELSE n <= 1 END AS failed
FROM generate_series(1, 70) AS days (ago), generate_series(1, 20) AS ns (n),
  (VALUES ('a'), ('b'), ('c')) AS sites (site)
WHERE NOT (site = 'c' AND ago <= 7);
`;

const MODEL = `cubes:
  - name: visits
    sql_table: visits
    meta: { time_dimension: visited_on }
    measures:
      - { name: visit_count, type: count }
      - { name: time_spent, type: sum, sql: seconds }
      - { name: failures, type: count, filters: [{ sql: failed }] }
      - { name: failure_rate, type: number, sql: '{failures} / {visit_count}', format: percent }
    dimensions:
      - { name: visited_on, sql: visited_on, type: time }
      - { name: site, sql: site, type: string }
`;

export async function shopFolder(files = {}, sql = SHOP) {
  const settings = 'version: 1\ndb: shop.duckdb\ntimeZone: UTC\n';
  const cwd = scratchFolder({ 'askbook.yaml': settings, 'model/visits.yaml': MODEL, ...files });
  await writeDuckDb(join(cwd, 'shop.duckdb'), sql);
  return cwd;
}

/** Its runs are kept in the project, as a user's are. */
export function sessionIn(cwd, options = {}) {
  const env = { ...process.env, ASKBOOK_CHECK_RUNS: undefined };
  const session = openSession({ cwd, today: TODAY, model: 'none', env, ...options });
  onTestFinished(() => session.close());
  return session;
}

/** The list of checks in an answer, by name. */
export function byName({ columns, rows, text }) {
  const cell = (row, name) => row[columns.findIndex((column) => column.name === name)];
  if (rows.length === 0) throw new Error(text);
  return Object.fromEntries(
    rows.map((row) => [
      cell(row, 'check'),
      `${cell(row, 'state').slice(2)}: ${cell(row, 'found')}`,
    ]),
  );
}

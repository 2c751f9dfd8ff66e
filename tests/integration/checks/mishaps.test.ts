import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { MISHAPS, PAYMENTS } from './payments.js';
import { byName, sessionIn } from './project.js';
import { writeDuckDb } from '../../support/duckdb-file.js';

const cwd = mkdtempSync(join(tmpdir(), 'askbook-payments-'));
const healthy = join(cwd, 'payments.duckdb');
afterAll(() => rmSync(cwd, { recursive: true, force: true }));

// The checks are proposed a month earlier, so that the days they are tried on are new to them.
beforeAll(async () => {
  await writeDuckDb(healthy, `${PAYMENTS} DELETE FROM payments WHERE paid_at >= DATE '2026-02-18'`);
  const session = openSession({ cwd, db: [healthy], today: '2026-02-18', model: 'none' });
  await session.run('init', {});
  await session.close();
  rmSync(healthy);
  await writeDuckDb(healthy, PAYMENTS);
}, 60_000);

// Every other day, which is each day of the week twice.
test("init's checks stay green through a month of healthy days", { timeout: 90_000 }, async () => {
  for (let day = 20; day <= 46; day += 2) {
    const today = new Date(Date.UTC(2026, 1, day)).toISOString().slice(0, 10);
    const found = byName(await sessionIn(cwd, { today }).run('check', {}));
    expect(Object.values(found).filter((line) => !line.startsWith('green'))).toEqual([]);
  }
});

test.for([
  ['a half-loaded day', 'red', ['Rows in payments fell']],
  ['a missing day', 'red', ['No rows in payments for 17 Mar']],
  ['a doubled load', 'red', ['Rows in payments rose', 'Duplicates in payments']],
  ['a doubled load with new keys', 'red', ['Rows in payments rose']],
  ['a dropped column', 'red', ['The columns of payments changed']],
  ['a renamed column', 'red', ['The columns of payments changed']],
  ['a retyped column', 'red', ['The columns of payments changed']],
  ['a new category', 'amber', ['Unexpected method in payments']],
  ['nulls in one segment', 'red', ['Missing issuer in payments']],
  ['stale data', 'red', ['No recent rows in payments']],
  ['an empty table', 'red', ['No rows in payments']],
  ['a dropped table', 'red', ['The table payments is missing']],
  ['cents for euros', 'red', ['Amount out of range in payments']],
  ['euros for cents', 'red', ['Amount out of range in payments']],
  ['orphans', 'red', ['Unmatched merchant id in payments']],
])("init's checks find %s, and the report names it once", async ([mishap, verdict, titles]) => {
  const out = scratchFolder();
  const broken = join(out, 'payments.duckdb');
  copyFileSync(healthy, broken);
  await writeDuckDb(broken, MISHAPS[mishap]);
  const answer = await sessionIn(cwd, { db: [broken] }).run('analysis', { out });
  expect([answer.verdict, answer.rows.map(([, title]) => title)]).toEqual([verdict, titles]);
  expect(readFileSync(join(out, 'action-plan.html'), 'utf8')).toContain(titles[0]);
});

test.for([
  ['rests at weekends', 'DELETE FROM payments WHERE isodow(paid_at) > 5', /daily_volume|days: 1\n/],
  [
    'fills a column in later',
    "UPDATE payments SET issuer = NULL WHERE paid_at >= DATE '2026-03-16'",
    /recent_issuer/,
  ],
])('a table that %s gets no check that would cry wolf', async ([, sql, unwanted]) => {
  const folder = scratchFolder();
  await writeDuckDb(join(folder, 'payments.duckdb'), `${PAYMENTS} ${sql}`);
  await sessionIn(folder, { db: ['payments.duckdb'] }).run('init', {});
  const checks = readFileSync(join(folder, 'checks.yaml'), 'utf8');
  expect(checks).toContain('payments_recent_amount_level');
  expect(checks).not.toMatch(unwanted);
});

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openRuns } from '../../../kernel-lib/src/session/checking/kept-runs.js';
import { runProjectChecks } from '../../../kernel-lib/src/session/checking/run-set.js';
import { Workspace } from '../../../kernel-lib/src/session/workspace.js';
import { byName, SHOP, sessionIn, shopFolder, TODAY } from './project.js';
import { writeDuckDb } from '../../support/duckdb-file.js';

const CHECKS = `version: 1
checks:
  # Kept by --save.
  - { name: countries, kind: nulls, table: orders, columns: [id, country] }
  - name: versions
    kind: accepted_values
    table: orders
    column: version
    values: [1.10, 1.1, 007, 7]
  - { name: short, title: Visits are short, kind: range, table: visits, column: seconds, max: 19 }
statements:
  - { name: sizes, sql: "SELECT count(*) AS orders FROM orders WHERE placed_at < {today}" }
`;

function keptFiles(cwd) {
  const folder = join(cwd, '.askbook', 'checks');
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.json'));
  return files.map((name) => join(folder, name));
}

function workspaceIn(cwd, options = {}) {
  const workspace = new Workspace({ cwd, today: TODAY, env: {}, ...options });
  onTestFinished(() => workspace.close());
  return workspace;
}

test('only a whole run is kept', async () => {
  const cwd = await shopFolder({ 'checks.yaml': CHECKS });
  const session = sessionIn(cwd);
  expect(await session.run('check', {})).toMatchObject({ status: 'answered', verdict: 'red' });
  const kept = keptFiles(cwd);
  expect(kept).toHaveLength(1);

  expect(await session.run('check', { checks: 'versions' })).toMatchObject({ verdict: 'green' });
  expect(await session.run('check', { checks: 'sizes' })).toMatchObject({
    trust: 'curated',
    rows: [[4]],
  });
  expect((await session.run('check', { checks: 'kind: volume\ntable: orders' })).verdict).toBe(
    'green',
  );
  expect((await session.run('check', { checks: 'version' })).text).toContain(
    'Did you mean versions?',
  );
  const stop = new AbortController();
  const onEvent = ({ label }) => label === 'Running the checks' && setImmediate(() => stop.abort());
  expect((await session.run('check', {}, { signal: stop.signal, onEvent })).status).toBe(
    'cancelled',
  );
  expect(keptFiles(cwd)).toEqual(kept);
});

test('a run is compared with the last one on the same data, or with a baseline', async () => {
  const cwd = await shopFolder({ 'checks.yaml': CHECKS });
  await writeDuckDb(join(cwd, 'other.duckdb'), SHOP);
  await sessionIn(cwd, { today: '2026-03-02' }).run('check', { saveAs: 'release-1' });
  const before = await runProjectChecks(workspaceIn(cwd, { today: '2026-03-17' }), {});
  await runProjectChecks(workspaceIn(cwd, { db: ['other.duckdb'] }), {});
  await runProjectChecks(workspaceIn(cwd, { today: '2026-03-10' }), {});

  const workspace = workspaceIn(cwd);
  const current = await runProjectChecks(workspace, {});
  const store = await openRuns(workspace);
  const baseline = (name) => store.baseline(name, current.id);
  expect((await store.newest(1, (id) => id < current.id)).runs).toEqual([before]);
  expect((await baseline(before.id)).id).toBe(before.id);
  expect((await baseline('2026-03-10')).day).toBe('2026-03-10');
  expect((await baseline('release-1')).statements[0].rows).toEqual([[1]]);
  await expect(baseline('../x')).rejects.toThrow('release-1, 2026-03-17');
  expect((await store.newest(10)).runs).toHaveLength(4);
});

test('no personal value is kept', async () => {
  const checks = `checks:
  - { kind: sql, table: customers, fails_when: CAST(email AS INTEGER) > 0 }
  - { name: rows, kind: sql, sql: SELECT email FROM customers }
statements:
  - { name: who, sql: SELECT upper(email) AS label FROM customers }
  - { name: broken, sql: SELECT CAST(email AS INTEGER) FROM customers }
  - { name: counted, sql: SELECT count(DISTINCT email) FROM customers }
`;
  const cwd = await shopFolder({ 'checks.yaml': checks });
  expect(JSON.stringify(await sessionIn(cwd).run('check', {}))).toMatch(/zq\.one/i);
  const text = readFileSync(keptFiles(cwd)[0], 'utf8');
  expect(text).not.toMatch(/zq/i);
  expect(JSON.parse(text).statements).toMatchObject([
    { withheld: true },
    { rows: [] },
    { rows: [[2]] },
  ]);
});

test('a red check still counts where its run cannot be kept', async () => {
  const cwd = await shopFolder({ 'checks.yaml': CHECKS });
  mkdirSync(join(cwd, '.askbook'));
  writeFileSync(join(cwd, '.askbook', 'checks'), '');
  const { verdict, notices } = await sessionIn(cwd).run('check', {});
  expect([verdict, notices[0]]).toEqual(['red', expect.stringContaining('ASKBOOK_CHECK_RUNS')]);
});

test('an answer that rests on a failing check says so, and no other does', async () => {
  const cwd = await shopFolder({ 'checks.yaml': CHECKS });
  const session = sessionIn(cwd);
  const warning = async (name, input) => {
    const { status, text, notices } = await session.run(name, input);
    expect(status, text).toBe('answered');
    return notices.find((notice) => notice.startsWith('This rests on'));
  };
  const question = { question: 'time spent by site' };
  expect(await warning('ask', question)).toBeUndefined();
  await session.run('check', {});
  const notice = `This rests on data that failed a check on ${TODAY}. Visits are short (red): 203 of 4,060 rows (5%) have seconds above 19.`;
  expect(await warning('ask', question)).toBe(notice);
  expect(await warning('metrics', { names: ['time_spent'] })).toBe(notice);
  expect(await warning('ask', { question: 'failure rate by site' })).toBeUndefined();
  expect(await warning('ask', { question: 'how many orders by country' })).toContain(
    'lacks country',
  );
  expect(await warning('ask', { question: 'how many orders by version' })).toBeUndefined();

  writeFileSync(join(cwd, 'checks.yaml'), CHECKS.replace('max: 19', 'max: 20'));
  const rerun = await session.run('check', {});
  expect(rerun.rows).toContainEqual(expect.arrayContaining(['✓ green', 'red', 'short']));
  expect(await warning('ask', question)).toBeUndefined();

  for (const [name, input, stored, why] of [
    ['ask', question, '{"version":2}', 'a later release'],
    ['check', {}, '{"version":2}', 'a later release'],
    ['analysis', {}, '{"vers', 'its file is damaged'],
  ]) {
    writeFileSync(keptFiles(cwd).sort().at(-1), stored);
    const { notices } = await session.run(name, input);
    expect(notices.join()).toContain(`on ${TODAY}, is passed over, as ${why}`);
  }
});

test('--save replaces a namesake, adds the rest, and leaves all else as typed', async () => {
  const cwd = await shopFolder({ 'checks.yaml': CHECKS });
  const session = sessionIn(cwd);
  const cell = `
    - name: countries
      kind: nulls
      table: orders
      column: id
    - { name: codes, kind: accepted_values, table: customers, column: code, values: [7, 007] }`;
  expect((await session.run('check', { checks: cell, save: true })).text).toContain(
    'Saved in checks.yaml',
  );
  const text = readFileSync(join(cwd, 'checks.yaml'), 'utf8');
  expect(text).toContain('# Kept by --save.');
  expect(text).toContain('[1.10, 1.1, 007, 7]');
  expect(byName(await session.run('check', {}))).toMatchObject({
    countries: 'green: None of 5 rows lack id.',
    codes: expect.stringMatching(/^green/),
    versions: expect.stringMatching(/^green/),
  });
  const clash = await session.run('check', {
    checks: '{ name: sizes, kind: volume, table: orders }',
    save: true,
  });
  expect(clash.status).toBe('failed');
  expect(readFileSync(join(cwd, 'checks.yaml'), 'utf8')).toBe(text);
});

test('validate names a check that cannot run, with its line, and passes one that is red', async () => {
  const cwd = await shopFolder({ 'checks.yaml': CHECKS });
  const session = sessionIn(cwd);
  expect((await session.run('validate', {})).status).toBe('answered');
  writeFileSync(join(cwd, 'checks.yaml'), CHECKS.replace('column: version', 'column: verson'));
  expect((await session.run('validate', {})).rows).toEqual([
    ['checks.yaml:5', 'check versions', 'orders has no column verson. Did you mean version?'],
  ]);
});

test('a project without checks is not green', async () => {
  const answer = await sessionIn(await shopFolder()).run('check', {});
  expect(answer).toMatchObject({ code: 'bad-project', text: expect.stringContaining('--propose') });
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { AuditLog } from '../../../kernel-lib/src/session/audit/audit-log.js';
import { frozen } from '../../support/frozen-files.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { recordsOf, shop } from './shop.js';

const FIXTURE = frozen('audit.jsonl');
const STORED = FIXTURE.split('\n')
  .filter(Boolean)
  .map((line) => JSON.parse(line));

async function expectFilters(session) {
  const users = async (filter) =>
    (await recordsOf(session, { before: '2026-03-19', ...filter })).map(({ user }) => user);
  expect(await users({})).toEqual(['bob', '(owner)', 'carol']);
  expect(await users({ limit: 1 })).toEqual(['bob']);
  expect(await users({ status: 'refused', user: 'carol' })).toEqual(['carol']);
  expect(await users({ status: 'refused', user: 'bob' })).toEqual([]);
  expect(
    await users({ operation: 'sql', since: '2026-03-18T10:30', before: '2026-03-18 11:00' }),
  ).toEqual(['(owner)']);
  expect(await users({ trace: STORED[0].traceId })).toEqual(['carol']);
  expect(await users({ text: '"größe"\nFROM' })).toEqual(['(owner)']);
  expect(await users({ text: 'SELECT 2' })).toEqual(['bob']);
  expect(await users({ text: 'analyst' })).toEqual([]);
  expect(await users({ since: '1d' })).toEqual([]);
  expect((await session.run('audit', { since: 'Tuesday' })).text).toMatch(/not a time/);
}

describe('a folder', () => {
  it('reads version 1, with each filter', async () => {
    const { folder, session } = shop();
    mkdirSync(folder);
    writeFileSync(join(folder, '2026-03-18.jsonl'), FIXTURE);
    await expectFilters(session());
  });

  it('loses only the record that a kill cut short, and says so', async () => {
    const { folder, session } = shop();
    const owner = session();
    await owner.run('sql', { sql: 'SELECT 1' });
    appendFileSync(join(folder, readdirSync(folder)[0]), '\n{"version":2}\n{"version":1,"ti');
    await owner.run('sql', { sql: 'SELECT 2' });
    const { rows, notices } = await owner.run('audit', {});
    expect(rows).toHaveLength(2);
    expect(notices).toEqual([expect.stringContaining('Skipped 2 lines')]);
  });

  it('keeps every record that two processes were told is safe, though one is killed', async () => {
    const { folder } = shop();
    const source = new URL('../../../kernel-lib/src/session/audit/file-store.ts', import.meta.url);
    const write = (user) => {
      const script = `const store = new (await import('${source.href}')).FileStore(process.argv[1]);
        for (let ms = 0; ms < 300; ms++) {
          await store.append([{ ...${JSON.stringify(STORED[1])}, user: '${user}', ms, sql: ['x'.repeat(ms * 100)] }], false);
          process.stdout.write('.');
        }`;
      const child = spawn(process.execPath, [
        '--import',
        'tsx',
        '--input-type=module',
        '-e',
        script,
        folder,
      ]);
      let told = 0;
      child.stdout.on(
        'data',
        ({ length }) => (told += length) > 100 && user === 'killed' && child.kill('SIGKILL'),
      );
      return once(child, 'close').then(() => told);
    };
    const [whole, killed] = await Promise.all([write('whole'), write('killed')]);
    const count = async (user) =>
      (await new AuditLog(folder, false).find({ user, limit: 1000 })).records.length;
    expect([whole, await count('whole')]).toEqual([300, 300]);
    expect(await count('killed')).toBeGreaterThanOrEqual(Math.max(killed, 100));
  });
});

describe.skipIf(!hasPostgres)('PostgreSQL', () => {
  it('is shared by two hosts, hidden from their SQL, and needed for an answer', async () => {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    await runSql(server.url, 'CREATE TABLE sales (amount int)');
    const { host } = shop({ ASKBOOK_AUDIT: server.url });
    const [first, second] = await Promise.all(
      [host({ db: [server.url] }), host()].map(async (each) =>
        each.openSession((await each.policies()).principal('ada')),
      ),
    );
    const runs = Array.from({ length: 20 }, (_, at) =>
      [first, second][at % 2].run('sql', { sql: `SELECT ${at}` }),
    );
    expect((await Promise.all(runs)).map(({ status }) => status)).toEqual(
      runs.map(() => 'answered'),
    );
    expect(await recordsOf(first, { operation: 'sql' })).toHaveLength(20);
    expect((await second.run('ask', { question: "\0 \ud800 '); DROP" })).code).not.toBe(
      'audit-failed',
    );
    expect(await first.run('sql', { sql: 'SELECT * FROM askbook_audit.records' })).toMatchObject({
      status: 'refused',
    });

    const log = new AuditLog(server.url, true);
    await Promise.all(STORED.map((record) => log.append(record)));
    await log.close();
    await expectFilters(second);

    await runSql(
      server.url,
      'ALTER TABLE askbook_audit.records ADD CONSTRAINT stop CHECK (false) NOT VALID',
    );
    expect(await second.run('sql', { sql: 'SELECT 1' })).toMatchObject({
      code: 'audit-failed',
      rows: [],
    });
    await runSql(server.url, 'ALTER TABLE askbook_audit.records DROP CONSTRAINT stop');
    expect((await second.run('sql', { sql: 'SELECT 1' })).rows).toEqual([[1]]);
  });
});

import { describe, expect, it } from 'vitest';
import { bookshop, openBookshop } from '../../support/bookshop.js';
import { askbookInProcess } from '../../support/command-in-process.js';
import { askbook } from '../../support/command-line.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { absentOllama } from '../../support/scripted-model.js';

describe('the command line', () => {
  it('prints the fixed answer object', async () => {
    const cwd = scratchFolder(bookshop);
    const { code, json } = await askbook(
      ['ask', 'total quantity last month', '--db', 'data', '--today', '2026-03-18', '--json'],
      { cwd },
    );
    expect(code).toBe(0);
    expect(json()).toMatchObject({
      status: 'answered',
      trust: 'compiled',
      sql: expect.stringContaining('2026-02-01'),
      columns: [{ type: 'number' }],
      rows: [[8]],
      truncated: false,
      text: expect.stringContaining('8'),
      model: null,
      notices: [],
      sent: [],
      timings: { totalMs: expect.any(Number) },
    });
  });

  it('finds the nearest project, and reports its row cap', async () => {
    const folder = scratchFolder({
      ...bookshop,
      'askbook.yaml': 'db: data\nrowCap: 2',
      'deep/er/note.txt': '',
    });
    const answer = (
      await askbookInProcess(['sql', 'SELECT * FROM books', '--json'], { cwd: `${folder}/deep/er` })
    ).json();
    expect(answer).toMatchObject({ trust: null, truncated: true, rowCap: 2 });
    expect(answer.rows).toHaveLength(2);
  });

  it.each([
    [3, 'refused', ['sql', 'DROP TABLE books', '--db', 'data']],
    [3, 'refused', ['sql', 'SELECT 1', '--as', 'nobody']],
    [3, 'unavailable', ['ask', 'who writes best?', '--db', 'data']],
    [2, 'failed', ['sql', 'SELEC 1']],
    [2, 'failed', ['ask', 'how many books']],
    [2, 'failed', ['ask', 'how many books', '--db', 'missing.csv']],
    [2, 'failed', ['ask', 'how many books', '--db', 'data', '--today', '2026-02-30']],
    [2, 'failed', ['ask', 'how many books', '--db', 'data', '--model', 'nonsense']],
    [2, 'failed', ['ask', 'books '.repeat(500), '--db', 'data']],
    [2, 'failed', ['ask', '--bogus']],
  ])('exits %i as %s (%#)', async (code, status, args) => {
    const result = await askbookInProcess([...args, '--json'], { cwd: scratchFolder(bookshop) });
    expect([result.code, result.json().status]).toEqual([code, status]);
  });

  it.each(['-- a note\nSELECT -1', '--note\nSELECT -1'])('takes %j for SQL', async (sql) => {
    const { code, json } = await askbookInProcess(['sql', sql, '--json']);
    expect([code, json().rows]).toEqual([0, [[-1]]]);
  });

  it('exits 1 on a fault, without the password', async () => {
    const url = `postgres://analyst:hunter2@${await absentOllama()}/shop`;
    for (const args of [
      ['sql', 'SELECT 1', '--db', url],
      ['doctor', '--db', url],
    ]) {
      const { code, stdout, stderr } = await askbook(args);
      expect(code).toBe(1);
      expect(stdout + stderr).not.toContain('hunter2');
    }
    const misplaced = await askbookInProcess(['sql', 'SELECT 1', `--dbb=${url}`]);
    expect(misplaced.stderr).toContain('unknown option');
    expect(misplaced.stderr).not.toContain('hunter2');
  });

  it.each(['ask', 'sql', 'lab', 'kernel', 'model', 'doctor'])(
    'has help for %s',
    async (command) => {
      expect(await askbookInProcess([command, '--help'])).toMatchObject({
        code: 0,
        stdout: expect.stringContaining(`askbook ${command}`),
      });
    },
  );
});

describe('a session', () => {
  it('keeps its connection when a new one fails', async () => {
    const { session } = await openBookshop();
    expect((await session.run('connect', { sources: ['nowhere'] })).status).toBe('failed');
    expect((await session.run('describe', { table: 'BOOKS' })).rows).toHaveLength(6);
  });

  it('refuses figures from a result that the row cap cut short', async () => {
    const { session } = await openBookshop();
    await session.bindResult('some', await session.run('sql', { sql: 'FROM books', rowCap: 2 }));
    expect(await session.run('sql', { sql: 'SELECT sum(price) FROM "some"' })).toMatchObject({
      code: 'partial-result',
    });
  });

  it('will not run under a scope that confines nothing', async () => {
    const files = { 'askbook.yaml': 'db: data\nscope: [{column: chanel, equals: web}]' };
    const { session } = await openBookshop({ files, db: [] });
    expect(await session.run('sql', { sql: 'FROM sales' })).toMatchObject({
      code: 'bad-project',
      rows: [],
    });
  });
});

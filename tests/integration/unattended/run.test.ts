import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { isRunning } from '../../support/child-processes.js';
import { askbookInProcess } from '../../support/command-in-process.js';
import { askbook } from '../../support/command-line.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { silentDatabase } from './silent-database.js';

const notebook = (parameters, ...sources) =>
  JSON.stringify({
    nbformat: 4,
    nbformat_minor: 5,
    metadata: { kernelspec: { name: 'askbook', display_name: 'Askbook', language: 'typescript' } },
    cells: [parameters, ...sources].map((source, at) => ({
      id: `cell-${at}`,
      cell_type: 'code',
      metadata: at === 0 ? { tags: ['parameters'] } : {},
      source,
      outputs: [],
      execution_count: null,
    })),
  });

const SALES = 'region,amount\nWest,1\nEast,\n';
const WAITS = [
  "(await import('node:fs')).writeFileSync('pid', String(process.pid));",
  'await new Promise((done) => setTimeout(done, 100_000));',
].join('\n');

describe('askbook run', { timeout: 90_000 }, () => {
  test('gives each parameter the type of its default, and runs in the notebook’s folder', async () => {
    const cwd = scratchFolder({
      'in {braces}/sales.csv': SALES,
      'in {braces}/é.ipynb': notebook(
        "const version = '';\nconst floor = 0;\nconst all = false;\nconst url = '';\nconst db = '';",
        '%connect sales.csv',
        'console.log(JSON.stringify([version, floor, all, db]));',
      ),
    });
    const given = { version: '1.10', floor: '-0.50', all: 'True', db: 'x.csv' };
    const url = ['-p', 'url', 'postgres://ann:hunter2@db.example/shop'];
    const parameters = Object.entries(given).flatMap((pair) => ['-p', ...pair]);
    const run = await askbook(['run', 'in {braces}/é.ipynb', ...parameters, ...url], { cwd });
    expect(run).toMatchObject({ code: 0, stderr: '' });
    const executed = readFileSync(join(cwd, 'in {braces}/é.executed.ipynb'), 'utf8');
    const printed = [JSON.parse(executed).cells.at(-1).outputs[0].text].flat().join('');
    expect(JSON.parse(printed)).toEqual(['1.10', -0.5, true, join(cwd, 'x.csv')]);
    expect(executed).toContain('postgres://ann:***@db.example/shop');
    expect(executed).not.toContain('hunter2');
  });

  test.for([
    [['in.ipynb', '-p', 'flor', '1'], 'no parameter flor. Its parameters: floor'],
    [['in.ipynb', '-p', 'floor', 'ten'], 'takes a number'],
    [['in.ipynb', '-p', 'floor'], 'a name and a value'],
    [['in.ipynb', 'in.ipynb'], 'cannot go to'],
    [['in.ipynb', '--html', 'in.ipynb'], 'not the name of a page'],
    [['in.ipynb', '--html', 'sales.csv/in.html'], 'The page cannot go to'],
    [['gone.ipynb'], 'cannot be read'],
    [['sales.csv'], 'not a notebook'],
  ])('refuses %j', async ([args, cause]) => {
    const cwd = scratchFolder({ 'in.ipynb': notebook('const floor = 0;'), 'sales.csv': SALES });
    const run = await askbookInProcess(['run', ...args], { cwd });
    expect(run.stderr).toContain(cause);
    expect(run.code).toBe(2);
  });

  test('on a schedule, writes a page with the figures of that run', async () => {
    const cwd = scratchFolder({
      'weekly.ipynb': notebook('// none', '%connect sales.csv', '%ask total amount'),
      'sales.csv': 'region,amount\nWest,400\nEast,321\n',
    });
    const command = ['run', 'weekly.ipynb', '--html', 'site/weekly.html'];
    const run = await askbook(['schedule', '--runs', '1', '* * * * * *', ...command], { cwd });
    expect(run).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Wrote site.weekly\.html/),
    });
    expect(readFileSync(join(cwd, 'site/weekly.html'), 'utf8')).toMatch(/total amount[^]*>721</);
  });

  const RED = '%%check\nchecks:\n  - kind: nulls\n    table: sales\n    column: amount';
  test.for([
    [1, ['%sql SELECT nothing FROM sales', '%sql SELECT 1'], /Cell \[3\] failed.*nothing/s],
    [3, ['%ask which unicorns dream of sheep?'], /^Cell \[3\]: .*unicorns/],
    [4, [RED, '%sql SELECT 1'], /Cell \[3\] has a red check/],
    [1, [RED, '%sql SELECT nothing FROM sales'], /Cell \[4\] failed/],
    [1, ["process.kill(process.pid, 'SIGKILL');"], /Kernel died/],
  ])(
    'exits with %i after %j, keeps the notebook, and makes a page only of a whole run',
    async ([code, cells, text]) => {
      const cwd = scratchFolder({
        'in.ipynb': notebook('// none', '%connect sales.csv', ...cells),
        'sales.csv': SALES,
        'in.html': 'The last page',
      });
      const args = ['run', 'in.ipynb', 'out/out.ipynb', '--html', 'in.html', '--json'];
      const run = await askbook(args, { cwd });
      expect(run.json().text).toMatch(text);
      expect(run.code).toBe(code);
      expect(readFileSync(join(cwd, 'out/out.ipynb'), 'utf8')).toContain('Connected');
      const page = readFileSync(join(cwd, 'in.html'), 'utf8');
      if (code === 1) {
        expect(page).toBe('The last page');
        expect(run.json().notices).toEqual([expect.stringMatching(/did not write .*in\.html/)]);
      } else {
        expect(page).toContain(code === 3 ? 'unicorns' : 'amount');
        expect(run.json()).toMatchObject({ notices: [], figures: { page: 'in.html' } });
      }
    },
  );

  test.skipIf(process.platform === 'win32')('leaves no kernel when it is stopped', async () => {
    const cwd = scratchFolder({ 'in.ipynb': notebook('// none', WAITS) });
    const run = spawn(process.execPath, [layout().bundle, 'run', 'in.ipynb'], { cwd });
    const pid = await vi.waitFor(() => {
      const written = Number(readFileSync(join(cwd, 'pid'), 'utf8'));
      expect(written).toBeGreaterThan(0);
      return written;
    }, 60_000);
    run.kill('SIGTERM');
    expect(await once(run, 'close')).toEqual([130, null]);
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), 20_000);
    expect(existsSync(join(cwd, 'in.executed.ipynb'))).toBe(true);
  });

  test('fails a run that is late', async () => {
    const waits = `%connect ${await silentDatabase()}`;
    const cwd = scratchFolder({ 'in.ipynb': notebook('// none', waits) });
    const run = await askbook(['run', 'in.ipynb', '--timeout-minutes', '0.05'], { cwd });
    expect(run.stderr).toContain('more than 0.05 minutes');
    expect(run.code).toBe(1);
  });
});

import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { copyToPostgres } from '../../../kernel-lib/src/ingest/index.js';
import { askbookInProcess } from '../../support/command-in-process.js';
import { askbook } from '../../support/command-line.js';
import { useExample } from '../../support/example-data.js';
import { jupyterEnv, python } from '../../support/jupyter.js';
import { hasPostgres, startPostgres } from '../../support/postgres.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { PLANTED } from './planted.js';
import { jobs, readReports, TODAY, wordsOf } from './jobs.js';

const root = fileURLToPath(new URL('../../..', import.meta.url));

describe('askbook report on the VPN example', () => {
  const example = useExample('vpn');
  const report = async (db, today, run = askbookInProcess) => {
    const out = scratchFolder();
    const args = ['--project', join(root, 'semantic/vpn'), '--db', db, '--today', today];
    const { code } = await run(['report', '--out', out, ...args], {
      env: { ASKBOOK_CHECK_RUNS: out },
    });
    return { code, ...readReports(out) };
  };

  // One of them runs the built command.
  it.for([
    ['DuckDB', askbook],
    ['PostgreSQL', askbookInProcess],
  ])(
    'names each planted regression once on %s, and exits with 4',
    async ([engine, run], { skip }) => {
      skip(engine === 'PostgreSQL' && !hasPostgres);
      let db = await example.file(TODAY);
      if (engine === 'PostgreSQL') {
        const server = await startPostgres();
        onTestFinished(() => server.stop());
        const url = await server.createDatabase('vpn');
        await copyToPostgres({ file: db, url });
        db = url;
      }
      const { code, plan, comparison, html } = await report(db, TODAY, run);
      expect(code).toBe(4);
      for (const words of [plan, comparison])
        for (const finding of [
          ...PLANTED,
          '4 findings need attention',
          'since about 1 Mar',
          'since about 8 Mar',
        ])
          expect(words).toContain(finding);
      expect(html.join()).not.toMatch(/postgres(ql)?:\/\/|u_[\da-f]{16}/);

      const [[logged, real, attempts, cancelled]] = await example.rows(
        TODAY,
        `SELECT count_if(outcome = 'failure'), count_if(error_code <> 'USER_CANCELLED'), count(*), count_if(error_code = 'USER_CANCELLED')
       FROM connections WHERE app_version = '1.13.5' AND started_at >= '2026-03-08'`,
      );
      const written = (count) => Number(count).toLocaleString('en');
      expect(comparison).toContain(`as logged ${logged} of ${written(attempts)}`);
      expect(comparison).toContain(`real failures ${real} of ${written(attempts - cancelled)}`);
    },
  );

  it('finds nothing in the weeks before them, and exits with 0', async () => {
    const { code, plan } = await report(await example.file(TODAY), '2026-02-22');
    expect([code, plan]).toEqual([0, expect.stringContaining('Nothing needs attention')]);
  });

  it('has samples that name them too', () => {
    const { plan, comparison } = readReports(join(root, 'reports/samples'));
    for (const finding of PLANTED)
      for (const words of [plan, comparison]) expect(words).toContain(finding);
  });
});

it.skipIf(!existsSync(python))(
  'runs the template notebook through papermill, and exports it',
  async () => {
    const project = scratchFolder(jobs);
    const [template, executed] = [join(root, 'notebooks/report.ipynb'), join(project, 'run.ipynb')];
    const parameters = { project, today: TODAY, out: project, notebook: template };
    const options = Object.entries(parameters).flatMap((pair) => ['-p', ...pair]);
    const env = { ...jupyterEnv(scratchFolder()), ASKBOOK_MODEL: 'none' };
    await promisify(execFile)(python, ['-m', 'papermill', template, executed, ...options], {
      cwd: project,
      env,
    });
    expect(readReports(project).plan).toContain('Timeouts rose: region West');
    expect(existsSync(join(project, 'report.html'))).toBe(true);

    expect((await askbook(['export', 'run.ipynb'], { cwd: project })).code).toBe(0);
    const page = readFileSync(join(project, 'run.html'), 'utf8');
    expect(wordsOf(page)).toMatch(/Report export.*Timeouts rose/);
    expect(page).not.toMatch(/await |let project/);
  },
);

import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { databaseFolder, hasSharedData, loadIntoDuckDb } from '../../support/benchmark-data.js';
import { askbook } from '../../support/command-line.js';
import { jupyterEnv, python } from '../../support/jupyter.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { readReports } from '../reports/jobs.js';

test.skipIf(!hasSharedData)(
  "each runner runs a template on nycflights13 with init's checks, from another folder",
  { timeout: 240_000 },
  async () => {
    const root = scratchFolder();
    const [project, cwd] = ['flights', 'elsewhere'].map((name) => join(root, name));
    for (const folder of [project, cwd, join(root, 'notebooks')]) mkdirSync(folder);
    await loadIntoDuckDb(databaseFolder('datasets', 'nycflights13'), join(project, 'data.duckdb'));
    await askbook(['init', '--db', 'data.duckdb'], { cwd: project });
    const env = { ...jupyterEnv(scratchFolder()), ASKBOOK_MODEL: 'none' };
    const jupyter = (...args) => promisify(execFile)(python, ['-m', ...args], { cwd, env });

    const template = (name) =>
      readFileSync(new URL(`../../../notebooks/${name}.ipynb`, import.meta.url), 'utf8');
    const [report, checks] = ['../notebooks/report.ipynb', '../notebooks/checks.ipynb'];
    writeFileSync(join(cwd, report), template('report'));
    // nbconvert takes no parameters.
    writeFileSync(join(cwd, checks), template('checks').replace('../semantic/vpn', '../flights'));
    const converted = ['--to', 'notebook', '--output-dir', cwd, '--output', 'nbconvert'];
    const [run] = await Promise.all([
      askbook(['run', report, 'run.ipynb', '-p', 'project', '../flights'], { cwd }),
      jupyter('papermill', report, 'papermill.ipynb', '-p', 'project', project),
      jupyter('nbconvert', '--execute', checks, ...converted),
    ]);
    expect(run.code).toBe(0);
    for (const runner of ['run', 'papermill', 'nbconvert']) {
      const { cells } = JSON.parse(readFileSync(join(cwd, `${runner}.ipynb`), 'utf8'));
      const outputs = cells.flatMap((cell) => cell.outputs ?? []);
      const verdicts = outputs.flatMap(({ metadata }) => metadata?.askbook?.verdict ?? []);
      expect(verdicts).toContain('green');
    }
    for (const folder of [cwd, join(root, 'notebooks')])
      expect(readReports(join(folder, 'askbook-reports')).comparison).toMatch(
        /Checks passed (\d+) of \1 .*flights/,
      );
  },
);

import { execFile } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { askbookInProcess } from '../../support/command-in-process.js';
import { jupyterEnv, python } from '../../support/jupyter.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { bookshop } from '../../support/bookshop.js';

function checkout(files = {}) {
  const folder = scratchFolder(files);
  for (const part of ['notebooks/checks.ipynb', 'semantic/vpn']) {
    const source = fileURLToPath(new URL(`../../../${part}`, import.meta.url));
    cpSync(source, join(folder, part), { recursive: true });
  }
  return folder;
}

/** The verdict and the text of each code cell after the one that connects. */
async function papermill(cwd, notebook, ...parameters) {
  const env = { ...process.env, ...jupyterEnv(), ASKBOOK_MODEL: 'none' };
  const args = ['-m', 'papermill', notebook, 'out.ipynb', ...parameters];
  await promisify(execFile)(python, args, { cwd, env });
  const { cells } = JSON.parse(readFileSync(join(cwd, 'out.ipynb'), 'utf8'));
  return cells
    .filter(({ source }) => source.join('').startsWith('%'))
    .map(({ outputs }) => ({
      verdict: outputs.at(-1).metadata.askbook?.verdict,
      text: [outputs.at(-1).data['text/plain']].flat().join(''),
    }));
}

test("the template holds the example's checks as they are now", async () => {
  const cwd = checkout();
  const file = join(cwd, 'notebooks/checks.ipynb');
  const template = readFileSync(file, 'utf8');
  rmSync(file);
  await askbookInProcess(
    ['check', '--project', 'semantic/vpn', '--notebook', file, '--only-in', 'vpn'],
    {
      cwd,
    },
  );
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(JSON.parse(template));
});

test('the template runs to its end on the example, and marks the cells with a red check', async () => {
  const cwd = checkout();
  const file = join(cwd, 'notebooks/checks.ipynb');
  const notebook = JSON.parse(readFileSync(file, 'utf8'));
  // A cell is marked also where code keeps its result and shows nothing.
  const source = "const found = await check('failure_rate');";
  notebook.cells.splice(3, 0, { ...notebook.cells.at(-1), id: 'silent', source });
  writeFileSync(file, JSON.stringify(notebook));
  const cells = await papermill(cwd, 'notebooks/checks.ipynb', '-p', 'today', '2026-03-18');
  expect(cells.map(({ verdict }) => verdict)).toEqual([
    ...['green', 'red', 'red'],
    ...['green', 'green', 'green', 'green'],
    ...[undefined, 'red'],
  ]);
  expect(cells[6].text).toMatch(/before .* 20\.8.*\nafter .* 17\.\d+%[^]*anchor number/);
  expect(cells.at(-1).text).toContain('of 14 checks on 2026-03-18, 5 red');
  const { outputs } = JSON.parse(readFileSync(join(cwd, 'out.ipynb'), 'utf8')).cells.find(
    ({ id }) => id === 'silent',
  );
  expect(outputs.flatMap(({ metadata }) => metadata?.askbook?.verdict ?? [])).toEqual(['red']);
});

test("the template and init's notebook both show and run a user's own checks", async () => {
  const cwd = checkout(bookshop);
  await askbookInProcess(['init', 'shop', '--db', 'data'], { cwd });
  const template = await papermill(cwd, 'notebooks/checks.ipynb', '-p', 'project', 'shop');
  expect(template.flatMap(({ verdict }) => verdict ?? [])).toEqual(['green']);
  expect(template.at(-2).text).toContain('name: sales_unique');
  const own = await papermill(cwd, 'shop/checks.ipynb');
  expect(own.flatMap(({ verdict }) => verdict ?? [])).toEqual(Array(7).fill('green'));
});

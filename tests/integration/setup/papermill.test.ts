import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const { papermill, python } = layout();
const PARAMETERS = `// Which report to make
const region = 'East'; // a region's name
let limit: number = 10
let site = "https://example.com/a;b";
let ratio;
const options = {};`;

function notebookFolder(...sources: string[]) {
  const cells = [PARAMETERS, ...sources].map((source, index) => ({
    id: `cell-${index}`,
    cell_type: 'code',
    metadata: { tags: index ? [] : ['parameters'] },
    source,
    outputs: [],
    execution_count: null,
  }));
  const kernelspec = { name: 'askbook', display_name: 'Askbook', language: 'typescript' };
  const notebook = { nbformat: 4, nbformat_minor: 5, metadata: { kernelspec }, cells };
  return scratchFolder({ 'in.ipynb': JSON.stringify(notebook) });
}

/** As a scheduler runs it: no PATH, and no variable of Jupyter's. */
function runPapermill(cwd, ...args) {
  const { OLLAMA_HOST, SYSTEMROOT } = process.env;
  const env = { HOME: cwd, USERPROFILE: cwd, OLLAMA_HOST, SYSTEMROOT };
  return spawnSync(papermill, ['in.ipynb', ...args], { cwd, env, encoding: 'utf8' });
}

test('plain papermill runs the kernel, and parameters arrive exactly', () => {
  const cwd = notebookFolder(
    'console.log(JSON.stringify({ region, limit: String(limit), ratio, options }));',
  );
  const region = 'O\'Brien "W" \\ ${x} `é` 😀\n';
  const { status, stderr } = runPapermill(
    cwd,
    'out.ipynb',
    ...['-p', 'region', region, '-p', 'limit', '9007199254740993', '-p', 'ratio', '0.25'],
    ...['-y', 'options: { days: [2026-01-31], open: true, note: null }'],
  );
  expect(status, stderr).toBe(0);
  expect(stderr).not.toMatch(/unknown parameter/i);
  const { cells } = JSON.parse(readFileSync(join(cwd, 'out.ipynb'), 'utf8'));
  expect(JSON.parse(cells.at(-1).outputs[0].text.join(''))).toEqual({
    region,
    limit: '9007199254740993',
    ratio: 0.25,
    options: { days: ['2026-01-31'], open: true, note: null },
  });
});

test('papermill lists the parameters of a notebook', () => {
  const { stdout } = runPapermill(notebookFolder(), '--help-notebook');
  expect(stdout).toMatch(/region: Unknown type \(default 'East'\)\s+a region's name/);
  expect(stdout).toContain('limit: number (default 10)');
  expect(stdout).toContain('(default "https://example.com/a;b")');
});

test('a parameter name that is not a variable is refused', () => {
  const { status, stderr } = runPapermill(notebookFolder(), 'out.ipynb', '-p', 'my-day', '1');
  expect(stderr).toContain("'my-day' is not a TypeScript variable name");
  expect(status).toBe(1);
});

test('the environment has compiled bytecode', () => {
  const script = `import importlib.util as u, os
print(all(os.path.exists(u.find_spec(name).cached) for name in ("jupyterlab", "papermill")))`;
  expect(execFileSync(python, ['-B', '-c', script], { encoding: 'utf8' }).trim()).toBe('True');
});

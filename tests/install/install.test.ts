// Installs the last commit as a user would. The tests build on each other, in order.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { newcomer } from './newcomer.js';
import { takeTour, useOwnData } from './use-askbook.js';

const OTHER_NODES = process.env.ASKBOOK_TEST_NODES?.split(delimiter) ?? [];
// The tests' settings point this at a port that refuses every connection.
const refusing = process.env.OLLAMA_HOST;
const OFFLINE = Object.fromEntries(
  ['http_proxy', 'https_proxy', 'HTTP_PROXY', 'HTTPS_PROXY'].map((name) => [name, refusing]),
);

let user, askbook, installed, before;

const datesIn = (folder) =>
  readdirSync(folder, { recursive: true }).map((it) => [it, statSync(join(folder, it)).mtimeMs]);

beforeAll(async () => {
  user = newcomer();
  const { stdout } = await user.run(['npm', 'pack', '--silent'], { cwd: user.clone });
  const prefix = await user.folder('global é');
  const tarball = join(user.clone, stdout.trim());
  await user.run(['npm', 'install', '--global', '--prefix', prefix, tarball]);
  // Nothing may lean on the folder in which the package was built.
  await user.run(['git', 'clean', '-dxfq'], { cwd: user.clone });
  await user.run(['mv', user.clone, `${user.clone}.git`]);
  await user.run(['chmod', '-R', 'a-w', prefix]);
  askbook = join(prefix, 'bin', 'askbook');
  installed = join(prefix, 'lib', 'node_modules', 'askbook');
  before = datesIn(installed);
});
afterAll(() => user?.remove());

test('a read-only global install loads, asks and runs notebooks', async () => {
  await useOwnData(user, [askbook], 'own data');
});

test('it does so offline after the first set-up', async () => {
  await useOwnData(user, [askbook], 'offline', { ...OFFLINE, PIP_NO_INDEX: '1' });
});

test.each(OTHER_NODES)('it does so on %s', async (node) => {
  await useOwnData(user, [node, askbook], `node ${OTHER_NODES.indexOf(node)}`);
});

test('the doctor finds the set-up whole', async () => {
  const { stdout } = await user.run(['sh', '-c', '"$0" doctor || true', askbook]);
  for (const subject of ['JupyterLab', 'papermill', 'Kernelspec', 'Extension'])
    expect(stdout).toMatch(new RegExp(`^ok +${subject}:`, 'm'));
  expect(stdout).not.toContain('npm start');
});

test('the embedded engine loads', async () => {
  const worker = join(installed, 'kernel-lib', 'dist', 'model-worker.js');
  expect((await user.run(['node', worker, '--describe'])).stdout).toMatch(/llama\.cpp/);
});

test('the examples answer where they lie, and report from a copy', async () => {
  const retail = join(installed, 'semantic', 'retail');
  const asked = await user.run([
    askbook,
    'ask',
    'revenue by region',
    '--project',
    retail,
    '--json',
  ]);
  expect(asked.json()).toMatchObject({ status: 'answered' });

  await user.run([askbook, 'examples']);
  const cwd = join(user.home, 'askbook-examples');
  // The example has planted regressions, so its checks are red.
  await user.run([askbook, 'run', 'notebooks/report.ipynb'], { cwd, code: 4 });
  const pages = readdirSync(cwd, { recursive: true }).filter((it) => it.endsWith('.html'));
  expect(pages.length).toBeGreaterThanOrEqual(2);
});

test('askbook lab offers the tour, and draws its answers', async () => {
  const cwd = await user.folder('lab');
  await takeTour(await user.startLab([askbook, 'lab'], { cwd, env: OFFLINE }), 'installed.png');
  expect(existsSync(join(cwd, 'askbook-examples/semantic/retail/askbook.yaml'))).toBe(true);
});

test('askbook install adds to another JupyterLab, and uninstall leaves it as it was', async () => {
  const venv = join(user.home, 'own jupyter');
  await user.run(['python3', '-m', 'venv', venv]);
  await user.run([join(venv, 'bin/python'), '-m', 'pip', 'install', 'jupyterlab>=4.6,<5']);
  const env = { PATH: [join(venv, 'bin'), user.env.PATH].join(delimiter) };
  const known = async () => {
    const kernels = await user.run(['jupyter', 'kernelspec', 'list'], { env });
    const extensions = await user.run(['jupyter', 'labextension', 'list'], { env });
    return kernels.stdout + extensions.stdout + extensions.stderr;
  };
  const without = await known();
  for (const scope of [[], ['--sys-prefix']]) {
    await user.run([askbook, 'install', ...scope], { env });
    expect(await known()).toMatch(/kernels\/askbook[^]*askbook-labextension.*enabled.*OK/);
    if (scope.length > 0) {
      const cwd = await user.folder('own lab');
      await takeTour(await user.startLab(['jupyter-lab'], { cwd, env }), 'own-jupyterlab.png');
    }
    await user.run([askbook, 'uninstall', ...scope], { env });
    expect((await known()).replace(/^.*\.local.*labextensions\n/m, '')).toBe(without);
  }
});

test('nothing was written into the package', () => {
  expect(datesIn(installed)).toEqual(before);
});

test('an install from git works, offers the tour, and shares the Python environment', async () => {
  const cwd = await user.folder('from git é');
  await user.run(['npm', 'install', `git+${pathToFileURL(`${user.clone}.git`)}`], { cwd });
  const local = join(cwd, 'node_modules', '.bin', 'askbook');
  await useOwnData(user, [local], 'git data', { ...OFFLINE, PIP_NO_INDEX: '1' });
  const extension = join(cwd, 'node_modules/askbook/labextension/dist/package.json');
  expect(existsSync(extension)).toBe(true);
  const lab = { cwd: await user.folder('git lab'), env: OFFLINE };
  await takeTour(await user.startLab([local, 'lab'], lab), 'from-git.png');
});

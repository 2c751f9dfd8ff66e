import { readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';
import { exampleFiles } from '../../../kernel-lib/setup/examples.js';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { capture, npm } from '../../../kernel-lib/setup/programs.js';
import { makesPackage } from '../../../kernel-lib/setup/tasks/prepare.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const { root } = layout();
const read = (path) => readFileSync(join(root, path), 'utf8');
const manifest = JSON.parse(read('package.json'));

let packed: string[];
beforeAll(async () => {
  const command = npm('pack', '--dry-run', '--json', '--ignore-scripts', '--silent');
  const { lines } = await capture(command, { cwd: root });
  const [{ files }] = Object.values(JSON.parse(lines.join('\n')));
  packed = files.map(({ path }) => path);
});

const missing = (paths) => paths.filter((path) => !packed.includes(path));

test('the package holds the programs, the extension, the templates and the examples', () => {
  const own = ['kernel-lib/python/*.py', 'reports/templates/*', 'labextension/dist/**'];
  expect(
    missing([
      'LICENSE',
      ...['askbook', 'kernel-wire', 'model-worker', 'workbook-reader'].map(
        (name) => `kernel-lib/dist/${name}.js`,
      ),
      'kernel-lib/dist/THIRD-PARTY-NOTICES.txt',
      'kernel-lib/python/requirements.txt',
      'kernel-lib/python/askbook-papermill/pyproject.toml',
      'labextension/dist/static/third-party-licenses.json',
      'notebooks/tour.ipynb',
      'semantic/retail/model/orders.yaml',
      ...exampleFiles(root).map(({ path }) => path),
      ...globSync(own, { cwd: root, ignore: ['**/*.orig'] }),
    ]),
  ).toEqual([]);
});

test('it holds no test, state, set-up script or chunk of an earlier build', () => {
  const unwanted = /^tests\/|^kernel-lib\/setup\/|\.askbook|node_modules|pins\.yaml|retired\.json/;
  expect(packed.filter((path) => unwanted.test(path))).toEqual([]);
  const retired = JSON.parse(read('kernel-lib/dist/retired.json'));
  expect(packed.filter((path) => path.replace('kernel-lib/dist/', '') in retired)).toEqual([]);
});

test('it holds every file that types a notebook cell', () => {
  const options = { noLib: true, types: [], module: ts.ModuleKind.NodeNext };
  const needed = ts
    .createProgram([join(root, 'kernel-lib/types/globals.d.ts')], options)
    .getSourceFiles()
    .map(({ fileName }) => relative(root, fileName).replaceAll(sep, '/'));
  expect(needed).toContain('kernel-lib/src/protocol/answer.ts');
  expect(missing(needed)).toEqual([]);
});

test('nothing built names the folder in which it was built', () => {
  const built = packed.filter((path) => path.includes('/dist/'));
  expect(built.filter((path) => read(path).includes(`${root}${sep}`))).toEqual([]);
});

test('what is loaded at run time is a dependency, since no other package is installed', () => {
  const LOADED = /(?:\bload|\bresolve|import\.meta\.url\))\('((?:@[\w-]+\/)?[\w-]+)[/']/g;
  const loaded = globSync('kernel-lib/src/**/*.ts', { cwd: root })
    .map(read)
    .filter((text) => text.includes('createRequire'))
    .flatMap((text) => [...text.matchAll(LOADED)].map(([, name]) => name));
  expect(loaded).toContain('word-list');
  // tslab brings its own @types/node.
  expect(loaded.filter((name) => name in manifest.devDependencies)).toEqual(['@types/node']);
});

test('bundled packages are credited, with their licences', () => {
  const notices = read('kernel-lib/dist/THIRD-PARTY-NOTICES.txt');
  expect(notices).toMatch(/^zod \d.*\(MIT\)\n\nMIT License/m);
  expect(notices).toMatch(/^@langchain\/langgraph \d/m);
  expect(notices).not.toMatch(/^\S+ \d\S+ \(.*GPL.*\)$/m);
});

test('the extension has the version of the package, and the lock file names no registry', () => {
  expect(JSON.parse(read('labextension/package.json')).version).toBe(manifest.version);
  expect(read('package-lock.json')).not.toMatch(/"resolved": "\w+:/);
});

test.each([
  ['npm pack', { npm_command: 'pack', INIT_CWD: root }, true],
  ['an install from git', { npm_command: 'install', INIT_CWD: join(root, '..', 'mine') }, true],
  ['npm install -g .', { npm_command: 'install', INIT_CWD: root, npm_config_global: 'true' }, true],
  ['npm ci in a checkout', { npm_command: 'ci', INIT_CWD: root }, false],
  ['npm install in its docs', { npm_command: 'install', INIT_CWD: join(root, 'docs') }, false],
])('whether %s builds', (_, env, builds) => {
  expect(makesPackage(env, root)).toBe(builds);
});

test('copies of a package share an environment outside them, and each has its own kernelspec', () => {
  const environments = scratchFolder();
  const copy = (requirements) =>
    layout(scratchFolder({ 'kernel-lib/python/requirements.txt': requirements }), environments);
  const [one, same, newer] = ['a==1', 'a==1', 'a==2'].map(copy);
  for (const path of [one.venv, one.jupyterData]) expect(path).toContain(environments);
  expect(same.venv).toBe(one.venv);
  expect(same.jupyterData).not.toBe(one.jupyterData);
  expect(newer.venv).not.toBe(one.venv);
  expect(layout(root, environments).venv).toBe(join(root, '.askbook', 'venv'));
});

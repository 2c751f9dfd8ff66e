import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { register, registrationIn, unregister } from '../../../kernel-lib/setup/registration.js';
import { askbook } from '../../support/command-line.js';
import { jupyterEnv } from '../../support/jupyter.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const paths = layout();
const specIn = (data) => JSON.parse(fs.readFileSync(registrationIn(data).kernelspec, 'utf8'));
const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).sort();

test("install goes to the user's Jupyter folder, and uninstall leaves what others put there", async () => {
  const home = scratchFolder({
    'data/kernels/r/kernel.json': '{}',
    'data/labextensions/other/package.json': '{}',
  });
  const [data, env] = [join(home, 'data'), jupyterEnv(home)];
  const before = filesIn(data);
  expect((await askbook(['install'], { env })).stdout).toContain(`to ${data}, for JupyterLab 4.`);
  expect(specIn(data).argv).toEqual([
    process.execPath,
    paths.bundle,
    'kernel',
    '{connection_file}',
  ]);
  expect(fs.realpathSync(registrationIn(data).extensionLink)).toBe(paths.extension);
  expect((await askbook(['uninstall'], { env })).stdout).toContain('Removed');
  expect(filesIn(data)).toEqual(before);
  expect(fs.existsSync(join(paths.extension, 'package.json'))).toBe(true);
});

test('a prefix that JupyterLab does not search gets a notice, and is cleared without one', async () => {
  const prefix = scratchFolder();
  const added = await askbook(['install', '--prefix', prefix, '--json'], {
    env: jupyterEnv(prefix),
  });
  expect(added.json().notices).toEqual([expect.stringContaining('JUPYTER_PATH')]);
  expect(specIn(join(prefix, 'share', 'jupyter')).language).toBe('typescript');
  for (const said of ['Removed', 'not installed']) {
    const removed = await askbook(['uninstall', '--prefix', prefix], { env: { PATH: '' } });
    expect([removed.code, removed.stdout]).toEqual([0, expect.stringContaining(said)]);
  }
});

test('without a JupyterLab, install says so and writes nothing', async () => {
  const prefix = scratchFolder();
  const { code, stderr } = await askbook(['install', '--prefix', prefix], { env: { PATH: '' } });
  expect(stderr).toMatch(/No JupyterLab was found in .* or on PATH\..*askbook lab/s);
  expect([code, filesIn(prefix)]).toEqual([1, []]);
});

describe.skipIf(process.platform === 'win32')('a JupyterLab that will not do', () => {
  test.each([
    ['echo 4.4.10', /is 4\.4\.10\. Askbook needs 4\.6 or a later 4\.x/],
    ['echo 5.0.0', /is 5\.0\.0\. Askbook needs/],
    ['echo No module named jupyterlab; exit 1', /failed: No module named jupyterlab/],
  ])('%s', async (body, message) => {
    const prefix = scratchFolder({ 'bin/jupyter-lab': `#!/bin/sh\n${body}\n` });
    fs.chmodSync(join(prefix, 'bin/jupyter-lab'), 0o755);
    expect((await askbook(['install', '--prefix', prefix])).stderr).toMatch(message);
    expect(fs.readdirSync(prefix)).toEqual(['bin']);
  });
});

test('a second install follows a moved package, and keeps what a person added', () => {
  const data = scratchFolder();
  register(layout(join(data, 'gone')), data);
  const edited = { ...specIn(data), display_name: 'Sales', env: { ASKBOOK_MODEL: 'none' } };
  const { kernelspec, extensionLink } = registrationIn(data);
  fs.writeFileSync(kernelspec, JSON.stringify(edited));
  fs.writeFileSync(join(kernelspec, '..', 'logo-64x64.png'), '');
  register(paths, data);
  expect(specIn(data)).toEqual({ ...edited, argv: expect.arrayContaining([paths.bundle]) });
  expect(fs.realpathSync(extensionLink)).toBe(paths.extension);
  unregister(data);
  expect(filesIn(join(kernelspec, '..'))).toEqual(['logo-64x64.png']);
});

test.each(['kernels/askbook/kernel.json', 'labextensions/askbook-labextension/package.json'])(
  "somebody else's %s is neither replaced nor removed",
  (file) => {
    const data = scratchFolder({ [file]: '{ "argv": ["python"] }' });
    const before = filesIn(data);
    expect(() => register(paths, data)).toThrow(/was not made by Askbook/);
    expect(unregister(data)).toEqual([]);
    expect(filesIn(data)).toEqual(before);
  },
);

test('run names an output that it cannot write, before it sets anything up', async () => {
  const cwd = scratchFolder({ taken: '' });
  const tour = join(paths.root, 'notebooks', 'tour.ipynb');
  const { code, stderr } = await askbook(['run', tour, 'taken/out.ipynb'], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('a folder that you may write to')]);
});

test('examples copies the projects and notebooks, and overwrites nothing', async () => {
  const cwd = scratchFolder();
  expect((await askbook(['examples'], { cwd })).code).toBe(0);
  const tour = join(cwd, 'askbook-examples', 'notebooks', 'tour.ipynb');
  expect(fs.existsSync(join(tour, '../../semantic/vpn/model/connections.yaml'))).toBe(true);
  fs.writeFileSync(tour, 'mine');
  const again = await askbook(['examples'], { cwd });
  expect([again.code, again.stderr]).toEqual([2, expect.stringContaining('exists already')]);
  expect(fs.readFileSync(tour, 'utf8')).toBe('mine');
});

import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { diagnose } from '../../../kernel-lib/setup/diagnose.js';
import { findPython } from '../../../kernel-lib/setup/find-python.js';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { isSupportedNode } from '../../../kernel-lib/setup/node-version.js';
import { scratchFolder } from '../../support/scratch-folder.js';

function inFreshClone(task, env = {}, nodeOptions: string[] = []) {
  const root = scratchFolder();
  for (const part of ['package.json', 'kernel-lib/setup']) {
    cpSync(join(layout().root, part), join(root, part), { recursive: true });
  }
  const args = [...nodeOptions, 'kernel-lib/setup/main.js', task];
  const options = { cwd: root, env: { ...process.env, ...env }, encoding: 'utf8' } as const;
  return { root, ...spawnSync(process.execPath, args, options) };
}

test('Node must be 20.19 or later', () => {
  const versions = ['18.20.4', '20.9.0', '20.18.3', '20.19.0', '22.1.0'];
  expect(versions.filter(isSupportedNode)).toEqual(['20.19.0', '22.1.0']);
  const older =
    'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"18.2.0"})';
  const { status, stderr } = inFreshClone('start', {}, ['--import', older]);
  expect(stderr).toMatch(/18\.2\.0 is too old.*Install Node\.js 20\.19/);
  expect(status).toBe(1);
});

test('without Python, a start stops before it installs anything', () => {
  const { root, status, stderr } = inFreshClone('start', { PATH: '', ASKBOOK_PYTHON: '' });
  expect(stderr).toMatch(/No Python was found\.\nInstall Python 3\.10/);
  expect(status).toBe(1);
  expect(existsSync(join(root, 'node_modules'))).toBe(false);
});

describe.skipIf(process.platform === 'win32')('a Python that will not do', () => {
  test.each([
    ['echo Python 3.9.18', /3\.9\.18, which is too old\.\nInstall Python 3\.10/],
    ['case "$2" in *ensurepip*) exit 1;; esac; echo Python 3.12.3', /apt install python3\.12-venv/],
    ['exit 1', /ASKBOOK_PYTHON names .*, which does not run/],
  ])('%s', async (body, message) => {
    const program = join(scratchFolder({ python: `#!/bin/sh\n${body}\n` }), 'python');
    chmodSync(program, 0o755);
    await expect(findPython(program)).rejects.toThrow(message);
  });
});

test('the doctor works on a fresh clone, and gives a remedy for all that is missing', () => {
  const { status, stdout } = inFreshClone('doctor');
  expect(stdout).toMatch(/^ok +Python +3\./m);
  for (const subject of ['npm packages', 'JupyterLab', 'papermill', 'Kernelspec', 'Extension']) {
    expect(stdout).toMatch(new RegExp(`^missing +${subject} .*Run "npm start"`, 'm'));
  }
  expect(status).toBe(1);
});

test('the doctor finds nothing missing after the set-up', async () => {
  const findings = await diagnose(layout());
  expect(findings.filter(({ state }) => state === 'missing')).toEqual([]);
  expect(findings.find(({ subject }) => subject === 'JupyterLab')?.detail).toMatch(/^4\.6\./);
});

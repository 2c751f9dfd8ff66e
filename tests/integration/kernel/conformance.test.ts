import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { jupyterEnv, python } from '../../support/jupyter.js';

test('passes jupyter_kernel_test, with nothing skipped', async () => {
  const checks = fileURLToPath(new URL('conformance.py', import.meta.url));
  const env = { ...jupyterEnv(), ASKBOOK_MODEL: 'none' };
  const { stderr } = await promisify(execFile)(python, [checks], { cwd: tmpdir(), env });
  expect(stderr).toMatch(/Ran 13 tests[^]*\nOK\s*$/);
});

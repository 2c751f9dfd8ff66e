import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fingerprint } from './fingerprint.js';

/** @typedef {ReturnType<typeof layout>} Layout */

export const PYTHON_REQUIREMENTS = 'kernel-lib/python/requirements.txt';
export const PAPERMILL_PLUGIN = 'kernel-lib/python/askbook-papermill';

const WINDOWS = process.platform === 'win32';

/** @type {(prefix: string) => string} where a Python environment keeps its programs */
export const programsOf = (prefix) => join(prefix, WINDOWS ? 'Scripts' : 'bin');

/** @type {(folder: string, name: string) => string} */
export const programIn = (folder, name) => join(folder, WINDOWS ? `${name}.exe` : name);

/**
 * Where each installed or built part lives. A checkout holds them all. Nothing is written into an
 * installed package: its Python environment is under `environments`, shared with every other copy
 * that has the same requirements.
 * @param {string} root
 * @param {string} [environments]
 */
export function layout(
  root = dirname(createRequire(import.meta.url).resolve('askbook/package.json')),
  environments,
) {
  // A package has this folder only in bundled form.
  const isPackage = environments !== undefined && !existsSync(join(root, 'kernel-lib', 'setup'));
  const state = isPackage
    ? join(environments, fingerprint(root, [PYTHON_REQUIREMENTS, PAPERMILL_PLUGIN]).slice(0, 8))
    : join(root, '.askbook');
  const venv = join(state, 'venv');
  const programs = programsOf(venv);
  const venvData = join(venv, 'share', 'jupyter');
  return {
    root,
    isPackage,
    state,
    venv,
    programs,
    python: programIn(programs, 'python'),
    jupyterLab: programIn(programs, 'jupyter-lab'),
    papermill: programIn(programs, 'papermill'),
    jupyterData: isPackage
      ? join(state, 'copies', createHash('sha256').update(root).digest('hex').slice(0, 8))
      : venvData,
    jupyterConfig: join(venv, 'etc', 'jupyter', 'jupyter_server_config.json'),
    labDefaults: join(venvData, 'lab', 'settings', 'overrides.json'),
    extension: join(root, 'labextension', 'dist'),
    packages: join(root, 'node_modules', '.package-lock.json'),
    bundle: join(root, 'kernel-lib', 'dist', 'askbook.js'),
  };
}

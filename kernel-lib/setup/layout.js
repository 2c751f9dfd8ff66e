import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** @typedef {ReturnType<typeof layout>} Layout */

/** Where each installed or built part of a checkout lives. */
export function layout(
  root = dirname(createRequire(import.meta.url).resolve('askbook/package.json')),
) {
  const windows = process.platform === 'win32';
  const state = join(root, '.askbook');
  const venv = join(state, 'venv');
  const programs = join(venv, windows ? 'Scripts' : 'bin');
  /** @param {string} name */
  const program = (name) => join(programs, windows ? `${name}.exe` : name);
  const jupyterData = join(venv, 'share', 'jupyter');
  return {
    root,
    state,
    venv,
    programs,
    python: program('python'),
    jupyterLab: program('jupyter-lab'),
    papermill: program('papermill'),
    jupyterData,
    jupyterConfig: join(venv, 'etc', 'jupyter', 'jupyter_server_config.json'),
    kernelspec: join(jupyterData, 'kernels', 'askbook', 'kernel.json'),
    extensionLink: join(jupyterData, 'labextensions', 'askbook-labextension'),
    extension: join(root, 'labextension', 'dist'),
    packages: join(root, 'node_modules', '.package-lock.json'),
    bundle: join(root, 'kernel-lib', 'dist', 'askbook.js'),
  };
}

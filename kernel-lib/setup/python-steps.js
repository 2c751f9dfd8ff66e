import { join } from 'node:path';
import { findPython } from './find-python.js';
import { isolatePython } from './jupyter-environment.js';
import { PAPERMILL_PLUGIN, PYTHON_REQUIREMENTS } from './layout.js';
import { runQuietly } from './programs.js';

/** @typedef {import('./node-steps.js').StepFor} StepFor */

const TEST_REQUIREMENTS = 'kernel-lib/python/requirements-test.txt';
/**
 * jsonschema imports this if it is there, to check a format that no schema of Jupyter's has. It builds
 * its grammars as it loads, which is over half of the start of papermill, and as long in JupyterLab.
 */
const SLOW_AND_UNUSED = 'rfc3987-syntax';

/** @type {StepFor} */
export const venvStep = ({ venv, python }) => ({
  name: 'venv',
  label: 'Making a Python environment',
  sources: [],
  // Its scripts hold their own absolute path, so an environment cannot be moved.
  facts: [venv],
  outputs: [python],
  async run(signal) {
    const { program } = await findPython();
    await runQuietly([program, '-m', 'venv', '--clear', venv], {
      env: isolatePython(process.env),
      signal,
      remedy: 'Mend the error above, or set ASKBOOK_PYTHON to another Python, then retry.',
    });
  },
});

/** @type {StepFor} */
export const jupyterStep = (paths) => ({
  name: 'jupyter',
  label: 'Installing JupyterLab and papermill',
  sources: [PYTHON_REQUIREMENTS, PAPERMILL_PLUGIN],
  facts: [SLOW_AND_UNUSED],
  outputs: [paths.jupyterLab, paths.papermill],
  within: paths.venv,
  async run(signal, interrupted) {
    const wanted = ['--requirement', PYTHON_REQUIREMENTS, join(paths.root, PAPERMILL_PLUGIN)];
    await pipInstall(paths, wanted)(signal, interrupted);
    await pip(paths, ['uninstall', '--yes', SLOW_AND_UNUSED], signal);
  },
});

/** @type {StepFor} */
export const kernelTestStep = (paths) => ({
  name: 'kernel-test',
  label: 'Installing jupyter_kernel_test',
  sources: [TEST_REQUIREMENTS],
  outputs: [],
  within: paths.venv,
  run: pipInstall(paths, ['--requirement', TEST_REQUIREMENTS]),
});

/**
 * pip, unlike faster installers, follows the index, proxy and certificates that the user has set.
 * @param {import('./layout.js').Layout} paths
 * @param {string[]} wanted
 * @returns {import('./step.js').Step['run']}
 */
function pipInstall(paths, wanted) {
  return (signal, interrupted) => {
    // Without compiled bytecode, JupyterLab and papermill start several times slower.
    const flags = ['--compile', '--prefer-binary', '--no-user', '--no-input'];
    // pip takes a half-written package for an installed one.
    if (interrupted) flags.push('--force-reinstall');
    return pip(paths, ['install', ...flags, ...wanted], signal);
  };
}

/**
 * @param {import('./layout.js').Layout} paths
 * @param {string[]} words
 * @param {AbortSignal} signal
 */
function pip({ root, python, venv }, words, signal) {
  return runQuietly([python, '-m', 'pip', ...words], {
    cwd: root,
    env: { ...isolatePython(process.env), PIP_DISABLE_PIP_VERSION_CHECK: '1' },
    signal,
    remedy: `Check that pip can reach its index, then retry. To start afresh, delete ${venv}.`,
  });
}

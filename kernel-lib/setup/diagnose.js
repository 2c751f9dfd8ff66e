import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findPython, pythonVersion } from './find-python.js';
import { isolatePython } from './jupyter-environment.js';
import { extensionStep, libraryStep, packagesStep } from './node-steps.js';
import { isSupportedNode, NODE_REMEDY } from './node-version.js';
import { capture } from './programs.js';
import { venvStep } from './python-steps.js';
import { readKernelspec, registrationIn } from './registration.js';
import { SetupError } from './setup-error.js';
import { isCurrent } from './step.js';

/** @typedef {import('./layout.js').Layout} Layout */
/** @typedef {import('../src/protocol/index.js').Finding} Finding */

/**
 * What is installed and built, and how to mend what is not. It changes nothing.
 * @param {Layout} paths
 * @returns {Promise<Finding[]>}
 */
export async function diagnose(paths) {
  const remedy = paths.isPackage ? 'Run "askbook lab".' : `Run "npm start" in ${paths.root}.`;
  /** @type {(subject: string, detail: string | undefined, absent: string) => Finding} */
  const finding = (subject, detail, absent) =>
    detail
      ? { subject, state: 'ok', detail }
      : { subject, state: 'missing', detail: absent, remedy };
  /** @type {(subject: string, step: import('./step.js').Step, absent: string) => Finding} */
  const product = (subject, step, absent) =>
    step.outputs.every(existsSync) && !isCurrent(paths, step)
      ? { subject, state: 'warning', detail: 'May be older than its sources.', remedy }
      : finding(subject, step.outputs.every(existsSync) ? 'Up to date.' : undefined, absent);

  const usable = isCurrent(paths, venvStep(paths));
  const [python, lab, papermill] = await Promise.all([
    checkPython(paths),
    usable ? installedVersion(paths, 'jupyterlab') : undefined,
    usable ? installedVersion(paths, 'papermill', 'askbook-papermill') : undefined,
  ]);
  const absent = existsSync(paths.venv)
    ? `The environment in ${paths.venv} is unfinished, damaged or was moved.`
    : 'Not installed yet.';
  const { kernelspec, extensionLink } = registrationIn(paths.jupyterData);
  const [node = '', script] = readKernelspec(kernelspec)?.argv ?? [];
  const startsKernel = existsSync(node) && script === paths.bundle;
  const builds = () => [
    product('npm packages', packagesStep(paths), 'Not installed yet.'),
    product('Kernel build', libraryStep(paths), 'Not built yet.'),
  ];
  const extension = () => {
    if (existsSync(join(paths.extension, 'package.json')) && !existsSync(extensionLink))
      return finding('Extension', undefined, 'Built, but JupyterLab has not been told of it.');
    return paths.isPackage
      ? finding('Extension', extensionLink, '')
      : product('Extension', extensionStep(paths), 'Not built yet.');
  };
  return [
    checkNode(process.versions.node),
    ...(paths.isPackage ? [] : builds()),
    python,
    finding('JupyterLab', lab, absent),
    finding('papermill', papermill, absent),
    finding(
      'Kernelspec',
      startsKernel ? kernelspec : undefined,
      'None starts this copy of Askbook.',
    ),
    extension(),
  ];
}

/** @type {(version: string) => Finding} */
const checkNode = (version) =>
  isSupportedNode(version)
    ? { subject: 'Node.js', state: 'ok', detail: version }
    : {
        subject: 'Node.js',
        state: 'missing',
        detail: `${version} is too old.`,
        remedy: NODE_REMEDY,
      };

/** @type {(paths: Layout) => Promise<Finding>} */
async function checkPython(paths) {
  try {
    const detail = (await pythonVersion(paths.python)) ?? (await findPython()).version;
    return { subject: 'Python', state: 'ok', detail };
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return { subject: 'Python', state: 'missing', detail: error.reason, remedy: error.remedy };
  }
}

/**
 * The version of the first package, if all are installed.
 * @param {Layout} paths
 * @param {string[]} packages
 */
async function installedVersion({ python }, ...packages) {
  const script =
    'import sys, importlib.metadata as m; print(list(map(m.version, sys.argv[1:]))[0])';
  const env = isolatePython(process.env);
  const { ok, lines } = await capture([python, '-c', script, ...packages], { env });
  return ok ? lines.at(-1) : undefined;
}

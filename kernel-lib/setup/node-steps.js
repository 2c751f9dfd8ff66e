import { join } from 'node:path';
import { npm, runQuietly } from './programs.js';

/** @typedef {(paths: import('./layout.js').Layout) => import('./step.js').Step} StepFor */

// Every native part comes prebuilt, so no install script needs to run, nor a compiler.
const INSTALL_FLAGS = ['--ignore-scripts', '--include=dev', '--no-audit', '--no-fund'];
// These would be inherited from `npm pack --dry-run` or `npm install --global`.
const IN_THIS_FOLDER = ['--no-dry-run', '--no-global', '--location=project'];
const BUILD_REMEDY = 'Mend the error above. If you changed nothing, delete node_modules and retry.';

/** @type {StepFor} */
export const packagesStep = ({ root, packages }) => ({
  name: 'packages',
  label: 'Installing npm packages',
  sources: ['package-lock.json'],
  facts: [process.platform, process.arch],
  outputs: [packages],
  // `install` keeps what running kernels use, but only `ci` replaces a half-written package.
  run(signal, interrupted) {
    const command = interrupted ? ['ci'] : ['install', '--no-save'];
    return runQuietly(npm(...command, ...INSTALL_FLAGS, ...IN_THIS_FOLDER), {
      cwd: root,
      signal,
      remedy: 'Check that npm can reach its registry and that 3 GB of disk are free, then retry.',
    });
  },
});

/** @type {StepFor} */
export const libraryStep = ({ root, bundle }) => ({
  name: 'library',
  label: 'Building the kernel and command line',
  sources: ['kernel-lib/src', 'kernel-lib/setup', 'package.json', 'package-lock.json'],
  outputs: [bundle],
  run: build(root, 'kernel-lib/setup/bundle.js'),
});

/** @type {StepFor} */
export const extensionStep = ({ root, extension }) => ({
  name: 'extension',
  label: 'Building the JupyterLab extension',
  sources: [
    'labextension',
    'notebooks',
    'semantic',
    'kernel-lib/src/protocol',
    'kernel-lib/setup/examples.js',
    'package-lock.json',
  ],
  outputs: [join(extension, 'package.json')],
  run: build(root, 'labextension/build.js'),
});

/** @type {(root: string, script: string) => import('./step.js').Step['run']} */
const build = (root, script) => (signal) =>
  runQuietly([process.execPath, script], { cwd: root, signal, remedy: BUILD_REMEDY });

import { join } from 'node:path';
import { npm, runQuietly } from './programs.js';

/** @typedef {(paths: import('./layout.js').Layout) => import('./step.js').Step} StepFor */

// Every native part comes prebuilt, so no install script needs to run, nor a compiler.
const INSTALL_FLAGS = ['--ignore-scripts', '--include=dev', '--no-audit', '--no-fund'];
const BUILD_REMEDY = 'Mend the error above. If you changed nothing, delete node_modules and retry.';

/** @type {StepFor} */
export const packagesStep = ({ root, packages }) => ({
  name: 'packages',
  label: 'Installing npm packages',
  sources: ['package-lock.json'],
  facts: [process.platform, process.arch],
  outputs: [packages],
  // `install` keeps what running kernels use, but only `ci` replaces a half-written package.
  run: (signal, interrupted) =>
    runQuietly(npm(...(interrupted ? ['ci'] : ['install', '--no-save']), ...INSTALL_FLAGS), {
      cwd: root,
      signal,
      remedy: 'Check that npm can reach its registry and that 3 GB of disk are free, then retry.',
    }),
});

/** @type {StepFor} */
export const libraryStep = ({ root, bundle }) => ({
  name: 'library',
  label: 'Building the kernel and command line',
  sources: ['kernel-lib/src', 'kernel-lib/setup', 'package.json', 'package-lock.json'],
  outputs: [bundle],
  run: (signal) => runQuietly(npm('run', 'build'), { cwd: root, signal, remedy: BUILD_REMEDY }),
});

/** @type {StepFor} */
export const extensionStep = ({ root, extension }) => ({
  name: 'extension',
  label: 'Building the JupyterLab extension',
  sources: ['labextension', 'notebooks', 'kernel-lib/src/protocol', 'package-lock.json'],
  outputs: [join(extension, 'package.json')],
  run: (signal) =>
    runQuietly(npm('run', 'build', '-w', 'labextension'), {
      cwd: root,
      signal,
      remedy: BUILD_REMEDY,
    }),
});

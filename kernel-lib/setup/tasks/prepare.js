import { isAbsolute, relative, sep } from 'node:path';
import { extensionStep, libraryStep, packagesStep } from '../node-steps.js';
import { runStep } from '../step.js';

/**
 * npm's `prepare`: builds what a package holds, for `npm pack` and for an install from git.
 * @param {import('../step.js').Context} context
 */
export async function prepare(context) {
  const { paths } = context;
  if (!makesPackage(process.env, paths.root)) return 0;
  await runStep(context, packagesStep(paths));
  await Promise.all([libraryStep, extensionStep].map((step) => runStep(context, step(paths))));
  return 0;
}

/**
 * npm also runs `prepare` when it installs a checkout's own packages, where no build is wanted.
 * @param {NodeJS.ProcessEnv} env
 * @param {string} root
 */
export function makesPackage({ npm_command: command, npm_config_global, INIT_CWD = '' }, root) {
  if (command !== 'install' && command !== 'ci') return true;
  const fromRoot = relative(root, INIT_CWD);
  const isInside = fromRoot.split(sep)[0] !== '..' && !isAbsolute(fromRoot);
  return !isInside || npm_config_global === 'true';
}

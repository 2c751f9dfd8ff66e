import { findPython } from '../find-python.js';
import { extensionStep, libraryStep, packagesStep } from '../node-steps.js';
import { provisionJupyter } from '../provision-jupyter.js';
import { kernelTestStep, venvStep } from '../python-steps.js';
import { isCurrent, runStep } from '../step.js';

/**
 * Installs and builds whatever is missing or out of date, the Node and Python parts side by side.
 * @param {import('../step.js').Context} context
 * @param {{ forTests?: boolean, onLibrary?: () => void }} options
 */
export async function setUp(context, { forTests, onLibrary }) {
  const { paths } = context;
  // Without Python, say so now and not after a long install.
  if (!isCurrent(paths, venvStep(paths))) await findPython();
  const packages = runStep(context, packagesStep(paths));
  // One failure does not stop the others: what they finish need not be done again.
  const outcomes = await Promise.allSettled([
    packages.then(() => runStep(context, libraryStep(paths))).then(onLibrary),
    packages.then(() => runStep(context, extensionStep(paths))),
    provisionJupyter(context).then(async () => {
      if (forTests) await runStep(context, kernelTestStep(paths));
    }),
  ]);
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}

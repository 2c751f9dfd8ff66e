import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from './fingerprint.js';
import { withLock } from './lock.js';
import { replaceFile } from './replace-file.js';

const UNFINISHED = 'unfinished';

/**
 * @typedef {object} Context
 * @property {import('./layout.js').Layout} paths
 * @property {import('./progress.js').Progress} progress
 * @property {AbortSignal} signal
 */

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {string} label what the user reads while it runs
 * @property {string[]} sources files and folders whose content it depends on
 * @property {string[]} [facts] whatever else it depends on
 * @property {string[]} outputs it runs again if one of these is gone
 * @property {string} [within] a folder that it installs into: its stamp goes when that does
 * @property {(signal: AbortSignal, interrupted: boolean) => Promise<void>} run
 */

/**
 * Runs a step unless it has already finished with the same inputs, here or in another process.
 * @param {Context} context
 * @param {Step} step
 */
export async function runStep({ paths, progress, signal }, step) {
  if (isCurrent(paths, step)) return;
  const onWait = () => progress.note(`${step.label}: waiting for another set-up to finish`);
  const work = async () => {
    if (isCurrent(paths, step)) return;
    // Taken first, so that a source edited during the run counts as changed.
    const inputs = describeInputs(paths, step);
    const interrupted = readStamp(paths, step) === UNFINISHED;
    replaceFile(stampFile(paths, step), UNFINISHED);
    await progress.during(step.label, () => step.run(signal, interrupted));
    replaceFile(stampFile(paths, step), inputs);
  };
  await withLock(join(paths.state, 'locks', step.name), work, { signal, onWait });
}

/** @typedef {(paths: Context['paths'], step: Step) => string} StepText */

/** @type {(paths: Context['paths'], step: Step) => boolean} */
export const isCurrent = (paths, step) =>
  step.outputs.every((output) => existsSync(output)) &&
  readStamp(paths, step) === describeInputs(paths, step);

/** @type {StepText} */
const describeInputs = (paths, step) =>
  JSON.stringify([fingerprint(paths.root, step.sources), ...(step.facts ?? [])]);

/** @type {StepText} */
const stampFile = (paths, step) => join(step.within ?? paths.state, 'stamps', step.name);

/** @type {StepText} */
const readStamp = (paths, step) => {
  const file = stampFile(paths, step);
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
};

import { layout } from './layout.js';
import { createProgress } from './progress.js';
import { SetupError } from './setup-error.js';
import { watchStopSignals } from './stop-signals.js';
import { doctor } from './tasks/doctor.js';
import { prepare } from './tasks/prepare.js';
import { setUp } from './tasks/set-up.js';
import { start } from './tasks/start.js';
import { test } from './tasks/test.js';

/** @type {Record<string, (context: import('./step.js').Context, args: string[]) => Promise<number>>} */
const TASKS = {
  start,
  test,
  doctor,
  prepare,
  setup: (context) => setUp(context, { forTests: true }).then(() => 0),
};
const INTERRUPTED = 130;

/** @param {string[]} argv the task's name, then its arguments */
export async function runTask([name = '', ...args]) {
  const { signal } = watchStopSignals();
  try {
    const task = TASKS[name];
    if (!task) {
      throw new SetupError(`There is no task "${name}".`, `Use ${Object.keys(TASKS).join(', ')}.`);
    }
    process.exitCode = await task({ paths: layout(), progress: createProgress(), signal }, args);
  } catch (error) {
    process.exitCode = signal.aborted ? INTERRUPTED : 1;
    if (signal.aborted) console.error('Stopped. The next run carries on from here.');
    else console.error(error instanceof SetupError ? `\n${error.message}` : error);
  }
}

import { existsSync } from 'node:fs';
import { diagnose } from '../diagnose.js';
import { run } from '../programs.js';

/**
 * Runs `askbook doctor`. Until that is built, reports on the set-up alone.
 * @param {import('../step.js').Context} context
 * @param {string[]} args
 */
export async function doctor({ paths, signal }, args) {
  if (existsSync(paths.bundle) && existsSync(paths.packages)) {
    const command = [process.execPath, paths.bundle, 'doctor', ...args];
    return run(command, { cwd: process.env.INIT_CWD, signal });
  }
  for (const { subject, state, detail, remedy = '' } of await diagnose(paths)) {
    console.log(`${state.padEnd(8)} ${subject.padEnd(13)} ${detail} ${remedy}`.trimEnd());
  }
  return 1;
}

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { capture, npm, run } from '../programs.js';
import { setUp } from './set-up.js';

// Scripts of package.json.
const CHECKS = ['formatting', 'typecheck', 'layers', 'lint'];

/**
 * Sets up, then runs every check and every test, whatever fails on the way.
 * @param {import('../step.js').Context} context
 * @param {string[]} args for vitest
 */
export async function test(context, args) {
  await setUp(context, { forTests: true });
  // The checks fill the time in which tests only wait.
  const [failedChecks, tests] = await Promise.all([check(context), runVitest(context, args)]);
  const passed = CHECKS.length - failedChecks.length + tests.passed;
  const failed = failedChecks.length + tests.failed;
  for (const { script, lines } of failedChecks)
    console.log(`${lines.join('\n')}\nFailed: npm run ${script}`);
  console.log(`${passed} passed, ${failed} failed, ${tests.skipped} skipped`);
  return failed ? 1 : 0;
}

/**
 * The checks that failed, with what they printed.
 * @param {import('../step.js').Context} context
 */
async function check({ paths, progress, signal }) {
  const failed = [];
  for (const script of CHECKS) {
    const { ok, lines } = await capture(npm('run', script), { cwd: paths.root, signal });
    progress.note(`${script}: ${ok ? 'passed' : 'failed'}`);
    if (!ok) failed.push({ script, lines });
  }
  return failed;
}

/**
 * @param {import('../step.js').Context} context
 * @param {string[]} args
 */
async function runVitest({ paths, signal }, args) {
  const file = join(paths.state, `vitest-${process.pid}.json`);
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${file}`];
  const command = npm('run', '--silent', 'vitest', '--', ...reporters, ...args);
  const code = await run(command, { cwd: paths.root, signal });
  const report = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { testResults: [] };
  rmSync(file, { force: true });
  signal.throwIfAborted();
  return countTests(report, code);
}

/**
 * A file that does not load, or a crash outside any test, counts as a failure too.
 * @param {{ testResults: { status: string, assertionResults: { status: string }[] }[] }} report
 * @param {number} exitCode
 */
export function countTests({ testResults }, exitCode) {
  const statuses = testResults.flatMap((file) => {
    const own = file.assertionResults.map(({ status }) => status);
    return file.status === 'failed' && !own.includes('failed') ? [...own, 'failed'] : own;
  });
  const passed = statuses.filter((status) => status === 'passed').length;
  const failed = statuses.filter((status) => status === 'failed').length;
  const skipped = statuses.length - passed - failed;
  return { passed, failed: failed || (exitCode === 0 ? 0 : 1), skipped };
}

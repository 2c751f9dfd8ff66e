import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { SetupError } from './setup-error.js';

const GRACE_MS = 15_000;
const LINES_SHOWN = 25;

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd]
 * @property {NodeJS.ProcessEnv} [env]
 * @property {AbortSignal} [signal] ends the program
 * @property {(line: string) => void} [onLine] takes its output, which otherwise goes to the terminal
 */

/**
 * Runs a program, with no shell, to its end.
 * @param {string[]} command
 * @param {RunOptions} options
 * @returns {Promise<number>} its exit code
 */
export async function run([program = '', ...args], { cwd, env, signal, onLine } = {}) {
  signal?.throwIfAborted();
  const stdio = onLine ? /** @type {const} */ (['ignore', 'pipe', 'pipe']) : undefined;
  const child = spawn(program, args, { cwd, env, stdio: stdio ? [...stdio] : 'inherit' });
  for (const input of [child.stdout, child.stderr]) {
    if (input && onLine) createInterface({ input }).on('line', onLine);
  }
  const stop = () => {
    // Windows has no gentle kill, and its console has already passed Ctrl-C on.
    if (process.platform !== 'win32') child.kill('SIGTERM');
    setTimeout(() => child.kill('SIGKILL'), GRACE_MS).unref();
  };
  signal?.addEventListener('abort', stop);
  try {
    const [code] = await once(child, 'close');
    return code ?? 1;
  } finally {
    signal?.removeEventListener('abort', stop);
  }
}

/**
 * Runs a program and keeps its output. One that cannot be started has failed like any other.
 * @param {string[]} command
 * @param {RunOptions} [options]
 */
export async function capture(command, options) {
  /** @type {string[]} */
  const lines = [];
  const code = await run(command, { ...options, onLine: (line) => lines.push(line) }).catch(
    (error) => void lines.push(String(error)),
  );
  options?.signal?.throwIfAborted();
  return { ok: code === 0, lines };
}

/**
 * Runs a program whose output matters only if it fails.
 * @param {string[]} command
 * @param {RunOptions & { remedy: string }} options
 */
export async function runQuietly(command, options) {
  const { ok, lines } = await capture(command, options);
  if (ok) return;
  const output = lines.slice(-LINES_SHOWN).map((line) => `  ${line}`);
  throw new SetupError([`This failed: ${command.join(' ')}`, ...output].join('\n'), options.remedy);
}

/**
 * The command for npm: the one that started this process, where one did.
 * @param {string[]} args
 */
export function npm(...args) {
  const script = process.env.npm_execpath;
  if (script?.endsWith('npm-cli.js')) return [process.execPath, script, ...args];
  return process.platform === 'win32' ? ['cmd', '/c', 'npm', ...args] : ['npm', ...args];
}

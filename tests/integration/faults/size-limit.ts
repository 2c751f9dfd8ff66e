import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { layout } from '../../../kernel-lib/setup/layout.js';

export const hasSizeLimit = process.platform !== 'win32';

// Node ignores the limit's signal. Once its last listener has gone, it ends the process as SIGKILL
// does. No library may listen: it would tidy up and exit, which neither a kill nor a disk allows.
const preload = (dies) => `data:text/javascript,
  if (${dies}) process.on('SIGXFSZ', Date).off('SIGXFSZ', Date);
  const { on } = process;
  process.on = (name, listener) => (name !== 'SIGXFSZ' && on.call(process, name, listener), process);`;

/**
 * The built command line, with a limit on the size of every file. At that byte a write fails, as
 * on a full disk, or with `dies` the system ends the process, and none of its code runs again.
 */
export function sizeLimited(bytes, args, dies = false) {
  const limits = `ulimit -c 0; ulimit -f ${bytes / 512}; exec "$@"`;
  const node = [process.execPath, '--import', preload(dies)];
  return ['sh', '-c', limits, 'sh', ...node, layout().bundle, ...args];
}

/** Runs a command that is `sizeLimited` to its end. */
export async function withSizeLimit(bytes, args, { cwd, env, dies = false, stdout = 'pipe' }) {
  const [program, ...words] = sizeLimited(bytes, args, dies);
  const child = spawn(program, words, {
    cwd,
    env: { ...process.env, ASKBOOK_AUDIT: 'off', ...env },
    stdio: ['ignore', stdout, 'pipe'],
  });
  const streams = [child.stdout, child.stderr].filter(Boolean);
  const [[code, signal], ...said] = await Promise.all([once(child, 'close'), ...streams.map(text)]);
  return { code, signal, said: said.join('') };
}

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { jupyterEnvironment } from '../../kernel-lib/setup/jupyter-environment.js';
import { layout } from '../../kernel-lib/setup/layout.js';

const paths = layout();

/** The Python that has JupyterLab, papermill and jupyter_kernel_test. `npm run setup` makes it. */
export const python = paths.python;

/** Variables for running Jupyter's programs on the Askbook kernel, with throwaway settings. */
export function jupyterEnv(home = mkdtempSync(join(tmpdir(), 'askbook-jupyter-'))) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('JUPYTER'));
  return jupyterEnvironment(paths, {
    ...Object.fromEntries(inherited),
    JUPYTER_CONFIG_DIR: join(home, 'config'),
    JUPYTER_DATA_DIR: join(home, 'data'),
    JUPYTER_RUNTIME_DIR: join(home, 'runtime'),
    IPYTHONDIR: join(home, 'ipython'),
  });
}

/**
 * Jupyter picks a kernel's ports and frees them, and the kernel binds them once it has started. If
 * a test that runs alongside takes one in between, the notebook waits for minutes. Socket files have
 * no such race, but their paths must be short.
 */
function kernelTransport(home: string) {
  return process.platform !== 'win32' && home.length < 45 ? ['--KernelManager.transport=ipc'] : [];
}

/**
 * Runs the real `askbook lab` on a free loopback port. `url` has no trailing slash: open
 * `${url}/lab/tree/NAME.ipynb?token=${token}`.
 */
export async function startLab({ cwd, env }: { cwd?: string; env?: NodeJS.ProcessEnv } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'askbook-lab-'));
  const token = randomUUID();
  const lab = spawn(
    process.execPath,
    [paths.bundle, 'lab', '--no-browser', '--ip=127.0.0.1', '--port=0', ...kernelTransport(home)],
    { cwd: cwd ?? home, env: { ...jupyterEnv(home), JUPYTER_TOKEN: token, ...env } },
  );
  const closed = once(lab, 'close');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk.toString();
      const found = /(http:\/\/127\.0\.0\.1:[1-9]\d*)\//.exec(output);
      if (found) resolve(found[1]);
    };
    lab.stdout.on('data', read);
    lab.stderr.on('data', read);
    closed.then(() => reject(new Error(`askbook lab ended:\n${output}`)), reject);
  });
  // Jupyter prints its address a moment before it listens.
  const isListening = () => fetch(`${url}/api`).then(Boolean, () => false);
  while (lab.exitCode === null && !(await isListening())) await sleep(50);
  const stop = async () => {
    lab.kill('SIGTERM');
    await closed;
    rmSync(home, { recursive: true, force: true });
  };
  return { url, token, stop, output: () => output };
}

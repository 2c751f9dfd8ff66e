import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { packageFile } from '../../disk/index.js';
import type { Finding } from '../../protocol/index.js';

/** Whether llama.cpp loads on this machine, tried in a process of its own. */
export async function engineFinding(env: NodeJS.ProcessEnv): Promise<Finding> {
  const subject = 'Embedded engine';
  try {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [packageFile('dist', 'model-worker.js'), '--describe'],
      { env: { ...process.env, ...env }, timeout: 60_000 },
    );
    return { subject, state: 'ok', detail: stdout.trim() };
  } catch {
    const detail = 'llama.cpp does not load on this machine.';
    return { subject, state: 'missing', detail, remedy: 'Install Askbook again, or use Ollama.' };
  }
}

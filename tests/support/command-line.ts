import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const entry = fileURLToPath(new URL('../../kernel-lib/dist/askbook.js', import.meta.url));

/** Runs the built command line. `json` parses its whole standard output. */
export function askbook(args, { cwd, env } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ASKBOOK_MODEL: 'none', ...env }, maxBuffer: 1e8 };
    execFile(process.execPath, [entry, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr, json: () => JSON.parse(stdout) }),
    );
  });
}

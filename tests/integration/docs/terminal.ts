import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { TODAY } from './manual.js';

/** A real shell in this folder, with `askbook` on its path. */
export function terminal(cwd: string, variables = {}) {
  const given = { ...process.env, ...variables };
  const bin = scratchFolder({ askbook: '#!/bin/sh\nexec "$NODE" "$BUNDLE" "$@"\n' });
  chmodSync(join(bin, 'askbook'), 0o755);
  const env = {
    ...given,
    ...{ NODE: process.execPath, BUNDLE: layout().bundle, no_proxy: '127.0.0.1' },
    ...{ ASKBOOK_MODEL: 'none', ASKBOOK_TODAY: TODAY },
    PATH: [bin, given.PATH].join(delimiter),
  };
  const start = (script: string) => spawn('sh', ['-ec', script], { cwd, env });
  return {
    start,
    /** Gives the standard output. `typed` is the reply to a prompt. */
    async run(script: string, typed?: string) {
      const shell = start(script);
      shell.stdin.end(typed);
      const [[code], stdout, stderr] = await Promise.all([
        once(shell, 'close'),
        ...[shell.stdout, shell.stderr].map(text),
      ]);
      expect(code, `${script}\n${stdout}${stderr}`).toBe(0);
      return stdout;
    },
  };
}

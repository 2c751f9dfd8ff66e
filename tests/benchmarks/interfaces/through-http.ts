import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { clientOf } from '../../support/server.js';
import { inputOf, nameInSession } from './features.js';
import { TODAY, USER } from './inputs.js';
import { peerFile } from './peer-python.js';
import { requireAnswered, timed } from './timing.js';

const SERVE = ['serve', '--demo', '--port', '0', '--requests-per-minute', '100000'];

/** Starts a server that prints its address. */
async function start(program, args, cwd) {
  const child = spawn(program, args, { cwd, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  const [url] = /http:[^,\s]+/.exec(line) ?? [];
  if (!url) throw new Error(`${args.join(' ')} did not start.`);
  return { ...clientOf(url), stop: () => (child.kill(), exited) };
}

/** `askbook serve`, with its login, audit log and stored threads, beside Python's http.server. */
export function throughHttp({ python }) {
  return {
    async open({ folder }) {
      const args = [layout().bundle, ...SERVE, '--today', TODAY];
      const server = await start(process.execPath, args, folder);
      const bare = await start(python, [peerFile('bare.py'), 'plan.json'], folder);
      const token = await server.logIn(USER);
      return {
        askbook: (step) =>
          timed(async () => {
            const body = { ...inputOf(step), thread: 'timed' };
            const answer = await server.post(`/operations/${nameInSession(step)}`, token, body);
            requireAnswered(answer);
            return JSON.stringify([answer.text, answer.rows]);
          }),
        peer: ({ number }) => timed(async () => (await bare.send(`/${number}`)).text()),
        close: () => Promise.all([server.stop(), bare.stop()]),
      };
    },
  };
}

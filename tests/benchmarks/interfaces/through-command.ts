import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { askbook } from '../../support/command-line.js';
import { TODAY } from './inputs.js';
import { peerFile } from './peer-python.js';
import { timed } from './timing.js';

/** Answered, or answered with a red check. */
const ANSWERED = [0, 4];

/** Each run is a new process, beside a Python script's. */
export function throughCommand({ python }) {
  return {
    open: ({ folder: cwd }) => ({
      askbook: ({ operation, argument }) =>
        timed(async () => {
          const args = [operation, argument ?? [], '--today', TODAY].flat();
          const { code, stdout, stderr } = await askbook(args, { cwd });
          if (!ANSWERED.includes(code)) throw new Error(stdout + stderr);
          return stdout;
        }),
      peer: ({ number }) =>
        timed(async () => {
          const args = [peerFile('bare.py'), 'plan.json', String(number)];
          return (await promisify(execFile)(python, args, { cwd })).stdout;
        }),
    }),
  };
}

import { execFileSync } from 'node:child_process';
import { OUTPUT_MIME } from '../../../kernel-lib/src/protocol/index.js';
import { startTestKernel } from '../../support/kernel.js';
import { cellOf } from './features.js';
import { TODAY } from './inputs.js';
import { ipykernel, peerSetUp } from './peer-python.js';
import { compare, requireAnswered, timed } from './timing.js';

export const connectCell = ({ folder }) => `%connect --today ${TODAY} '${folder}'`;

async function startSide({ options, setUp, codeOf, check }) {
  const kernel = await startTestKernel(options);
  async function runCell(code) {
    // The client looks through all the messages that it holds, which would be timed too.
    kernel.messages.length = 0;
    const cell = await kernel.run(code);
    if (cell.error) throw new Error(cell.error);
    return cell;
  }
  await runCell(setUp).catch((error) => kernel.stop().then(() => Promise.reject(error)));
  async function run(step) {
    const cell = await runCell(codeOf(step));
    check?.(cell);
    return cell.text;
  }
  return { run, pid: kernel.child.pid, stop: kernel.stop };
}

/** From a new process, to the step's answer. */
const cold = (side) => async (step) => {
  let started;
  const work = async () => (started = await startSide(side)).run(step);
  return timed(work).finally(() => started?.stop());
};

async function memoryAfter(side, steps) {
  const { run, pid, stop } = await startSide(side);
  try {
    for (const step of steps) await run(step);
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;
  } finally {
    await stop();
  }
}

/** Beside ipykernel with DuckDB, through the same client. */
export function throughKernel({ python }) {
  return {
    async open(input) {
      const own = {
        setUp: connectCell(input),
        codeOf: cellOf,
        check: ({ bundles }) => requireAnswered(bundles.at(-1)[OUTPUT_MIME].answer),
      };
      const other = {
        options: { command: ipykernel(python) },
        setUp: peerSetUp(input),
        codeOf: ({ number }) => `run(${number})`,
      };
      const [askbook, peer] = [await startSide(own), await startSide(other)];
      return {
        askbook: (step) => timed(() => askbook.run(step)),
        peer: (step) => timed(() => peer.run(step)),
        cold: (feature) => compare(feature, { askbook: cold(own), peer: cold(other) }),
        memory: async ({ steps }) => ({
          ...{ askbook: await memoryAfter(own, steps), peer: await memoryAfter(other, steps) },
          ...{ unit: 'MB', runs: 1 },
        }),
        close: () => Promise.all([askbook.stop(), peer.stop()]),
      };
    },
  };
}

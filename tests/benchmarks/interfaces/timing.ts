import { setTimeout as sleep } from 'node:timers/promises';

const STUCK_MS = 120_000;
const MOST_RUNS = 15;
/** A row is repeated for this long, and at least four times unless that would take `LONG_MS`. */
const ROW_MS = 1000;
const LONG_MS = 2500;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The time that work takes, and the text that it gives. */
export async function timed(work) {
  const started = performance.now();
  const text = await work();
  return { ms: performance.now() - started, text };
}

/** Nobody watches a run, so what hangs must fail. */
export function unlessStuck(work) {
  const stuck = sleep(STUCK_MS, undefined, { ref: false }).then(() => {
    throw new Error(`It did not end within ${STUCK_MS / 1000} s.`);
  });
  return Promise.race([work, stuck]);
}

export function requireAnswered(answer) {
  if (answer?.status !== 'answered') throw new Error(answer?.text ?? 'There is no answer.');
}

async function total(steps, run, showsOf) {
  let sum = 0;
  for (const step of steps) {
    const { ms, text } = await run(step);
    if (!showsOf(step).test(text)) throw new Error(`No ${showsOf(step)} in: ${text.slice(0, 400)}`);
    sum += ms;
  }
  return sum;
}

/** Runs a feature on the two sides in turn, and gives their medians. A first run counts only alone. */
export async function compare({ before, steps }, { askbook, peer }) {
  const runs = [];
  const started = performance.now();
  const hasTime = () => performance.now() - started < (runs.length < 4 ? LONG_MS : ROW_MS);
  do {
    if (before) await askbook(before);
    runs.push([
      await total(steps, askbook, ({ shows }) => shows),
      await total(steps, peer, () => /ran [1-9]/),
    ]);
  } while (runs.length <= MOST_RUNS && hasTime());
  const kept = runs.length > 1 ? runs.slice(1) : runs;
  const [own, other] = [0, 1].map((side) => median(kept.map((run) => run[side])));
  return { askbook: own, peer: other, unit: 'ms', runs: kept.length };
}

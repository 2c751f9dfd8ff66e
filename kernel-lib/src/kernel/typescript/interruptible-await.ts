import { setImmediate as nextTurn } from 'node:timers/promises';

/** Awaits that are always ready starve the event loop, and with it the interrupt's handler. */
const LONGEST_RUN_MS = 50;

/**
 * Makes the function that awaited values pass through. Once a cell is interrupted, its awaits never
 * return. A rejection would not do: a loop that catches errors would go on unseen.
 */
export function interruptibleAwait(
  signalOf: () => AbortSignal | undefined,
): (value: unknown) => Promise<unknown> {
  let lastTurn = performance.now();
  return async (value) => {
    const signal = signalOf();
    try {
      return await value;
    } finally {
      if (performance.now() - lastTurn > LONGEST_RUN_MS) {
        await nextTurn();
        lastTurn = performance.now();
      }
      if (signal?.aborted) await new Promise(() => undefined);
    }
  };
}

const REMINDER_MS = 10_000;

/** @typedef {ReturnType<typeof createProgress>} Progress */

/**
 * Whole lines only, so that steps side by side stay readable on a terminal and in a log.
 * @param {(line: string) => void} print
 */
export function createProgress(print = (line) => console.error(line)) {
  return {
    note: print,
    /**
     * @template T
     * @param {string} label
     * @param {() => Promise<T>} work
     */
    async during(label, work) {
      const began = Date.now();
      const elapsed = () => `${Math.round((Date.now() - began) / 1000)} s`;
      print(`${label}...`);
      const reminder = setInterval(() => print(`${label}... (${elapsed()})`), REMINDER_MS);
      let outcome = 'not finished';
      try {
        const result = await work();
        outcome = 'done';
        return result;
      } finally {
        clearInterval(reminder);
        print(`${label}: ${outcome} (${elapsed()})`);
      }
    },
  };
}

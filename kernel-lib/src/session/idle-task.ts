const QUIET_MS = 300;

/**
 * Background work that starts only once no operation has run for a moment. Loading code holds the
 * thread, and would hold up the next cell, or the Stop of a running query.
 */
export class IdleTask {
  #task: (() => Promise<void>) | undefined;
  #timer: NodeJS.Timeout | undefined;
  #controller = new AbortController();
  #running = 0;

  /** Takes the place of any earlier task. A failure is ignored. */
  schedule(task: (signal: AbortSignal) => Promise<void>): void {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    this.#task = () => task(signal);
    this.#wait();
  }

  cancel(): void {
    this.#controller.abort();
    this.#task = undefined;
  }

  async holdDuring<Result>(operation: Promise<Result>): Promise<Result> {
    this.#running++;
    try {
      return await operation;
    } finally {
      this.#running--;
      this.#wait();
    }
  }

  #wait(): void {
    clearTimeout(this.#timer);
    if (!this.#task) return;
    this.#timer = setTimeout(() => {
      if (this.#running > 0) return;
      this.#task?.().catch(() => undefined);
      this.#task = undefined;
    }, QUIET_MS).unref();
  }
}

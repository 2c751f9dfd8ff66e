import { LONGEST_TIMER_MS } from '../egress/index.js';
import { AskbookError } from '../protocol/index.js';

interface StopOptions {
  readonly signal: AbortSignal;
  readonly timeoutMs?: number;
  /** Extra time for an engine that keeps the limit itself. */
  readonly graceMs?: number;
  /** Asks the engine to stop. A request that arrives before the query starts is lost, so it repeats. */
  stop(attempt: number): void;
  readonly repeatMs: number;
}

export function timeoutError(timeoutMs: number): AskbookError {
  return new AskbookError(
    'timeout',
    `The query was stopped after ${timeoutMs / 1000} s, the time limit.`,
    'Narrow it with a filter, or raise the limit.',
  );
}

/** Runs work that an abort or the time limit stops, and settles only once the work has ended. */
export async function stoppable<Result>(
  work: () => Promise<Result>,
  options: StopOptions,
): Promise<Result> {
  const { signal, timeoutMs, graceMs = 0 } = options;
  signal.throwIfAborted();
  let repeat: NodeJS.Timeout | undefined;
  let reason: unknown;
  let attempt = 0;
  const begin = (why: unknown) => {
    if (repeat) return;
    reason = why;
    repeat = setInterval(() => options.stop(++attempt), options.repeatMs);
    options.stop(attempt);
  };
  const onAbort = () => begin(signal.reason);
  signal.addEventListener('abort', onAbort);
  const deadline =
    timeoutMs === undefined
      ? undefined
      : setTimeout(
          () => begin(timeoutError(timeoutMs)),
          Math.min(timeoutMs + graceMs, LONGEST_TIMER_MS),
        );
  try {
    const result = await work();
    // A stream that was interrupted can end as if it were complete.
    if (repeat) throw reason;
    return result;
  } catch (error) {
    throw repeat ? reason : error;
  } finally {
    clearTimeout(deadline);
    clearInterval(repeat);
    signal.removeEventListener('abort', onAbort);
  }
}

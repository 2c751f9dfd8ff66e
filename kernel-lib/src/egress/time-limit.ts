/** Node runs a timer with a longer delay at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * A signal that aborts after `ms`, or with `signal`. An `AbortSignal.timeout` that only
 * `AbortSignal.any` holds can be collected as garbage on Node 20, and then never fires.
 */
export function timeLimit(ms: number, signal?: AbortSignal): AbortSignal {
  const late = new AbortController();
  const abort = () => late.abort(new DOMException('it did not answer in time', 'TimeoutError'));
  setTimeout(abort, Math.min(ms, LONGEST_TIMER_MS)).unref();
  return signal ? AbortSignal.any([signal, late.signal]) : late.signal;
}

import { LONGEST_TIMER_MS } from '../egress/index.js';
import { AskbookError } from '../protocol/index.js';

interface WatchOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly signals: readonly (AbortSignal | undefined)[];
  /** Extra time for the first sign of life. */
  readonly graceMs?: number;
  readonly onHang?: () => void;
}

const SILENCE_SECONDS = 180;

/**
 * Runs a call to a model. It rejects the moment a signal aborts or the model has been silent too
 * long, whatever the backend is doing. The signal given to `call` aborts when the call is over.
 */
export async function watchCall<T>(
  { env, signals, graceMs = 0, onHang }: WatchOptions,
  call: (signal: AbortSignal, alive: () => void) => Promise<T>,
): Promise<T> {
  for (const signal of signals) signal?.throwIfAborted();
  const chosenMs = Number(env.ASKBOOK_MODEL_TIMEOUT) * 1000;
  const over = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<T>((resolve, reject) => {
      const wait = (extraMs: number): void => {
        const ms = chosenMs > 0 ? chosenMs : SILENCE_SECONDS * 1000 + extraMs;
        const hang = (): void => {
          const cause = `The model gave no sign of life for ${Math.ceil(ms / 1000)} s.`;
          const remedy = 'Ask again. On a slow machine, set ASKBOOK_MODEL_TIMEOUT to more seconds.';
          reject(new AskbookError('model-failed', cause, remedy));
          onHang?.();
        };
        clearTimeout(timer);
        if (!over.signal.aborted) timer = setTimeout(hang, Math.min(ms, LONGEST_TIMER_MS));
      };
      for (const signal of signals) {
        const cancel = (): void => reject(signal?.reason as Error);
        signal?.addEventListener('abort', cancel);
        over.signal.addEventListener('abort', () => signal?.removeEventListener('abort', cancel));
      }
      wait(graceMs);
      call(over.signal, () => wait(0)).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}

import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AskbookError } from '../../protocol/index.js';
import { lockPath, STALE_LOCK_MS } from './progress.js';

interface LockOptions {
  readonly signal?: AbortSignal;
  readonly whileWaiting?: () => Promise<void>;
}

/** Runs `work` once no other process works in `folder`. Its signal also ends if the lock is lost. */
export async function withFolderLock<T>(
  folder: string,
  { signal, whileWaiting }: LockOptions,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const { lock } = (await import('proper-lockfile')).default;
  const lost = new AbortController();
  const onCompromised = (): void => {
    const cause = 'Another process took over the download.';
    lost.abort(new AskbookError('download-failed', cause, 'Run the command again to follow it.'));
  };
  const options = { lockfilePath: lockPath(folder), realpath: false, stale: STALE_LOCK_MS };
  await mkdir(dirname(folder), { recursive: true });
  for (;;) {
    signal?.throwIfAborted();
    const release = await lock(folder, { ...options, update: 2000, onCompromised }).catch(
      (error: unknown) => {
        if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      },
    );
    if (release) {
      try {
        return await work(signal ? AbortSignal.any([signal, lost.signal]) : lost.signal);
      } finally {
        await release().catch(() => undefined);
      }
    }
    await whileWaiting?.();
    await sleep(250);
  }
}

import { access, constants } from 'node:fs/promises';

const LOCK = {
  realpath: false,
  // Long enough to outlast the lock of a process that was killed.
  retries: { retries: 400, factor: 1.3, minTimeout: 5, maxTimeout: 50, randomize: true },
  onCompromised: () => undefined,
};

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

/** Lets one process at a time read a file and replace it. Throws the system's error. */
export async function withFileLock<Result>(file: string, edit: () => Promise<Result>) {
  const { default: lockfile } = await import('proper-lockfile');
  // A rename would replace a read-only file.
  await access(file, constants.W_OK).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
  });
  // Only a lock that is held is worth waiting for.
  const release = await lockfile.lock(file, { ...LOCK, retries: 0 }).catch((error: unknown) => {
    if (codeOf(error) !== 'ELOCKED') throw error;
    return lockfile.lock(file, LOCK);
  });
  try {
    return await edit();
  } finally {
    await release().catch(() => undefined);
  }
}

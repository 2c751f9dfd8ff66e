import { AskbookError } from '../protocol/index.js';

/** Node's codes, and the system's own words, which are all that DuckDB and Python pass on. */
const NO_ROOM =
  /\b(ENOSPC|EDQUOT|EFBIG):|No space left on device|Dis[ck] quota exceeded|File too large|not enough space on the disk/;

export function isDiskFull(error: unknown): boolean {
  return NO_ROOM.test(error instanceof Error ? error.message : String(error));
}

/** `variable` is the environment variable that moves this kind of file, if one does. */
export function diskFull(place: string, variable?: string, cause?: unknown): AskbookError {
  const otherwise = variable ? `, or set ${variable} to a folder that has some` : '';
  return new AskbookError(
    'disk-full',
    `There is no room on the disk for ${place}.`,
    `Free some space${otherwise}, and try again.`,
    { cause },
  );
}

/** Comes first in a `catch`, so that a full disk is not blamed on the user's file or query. */
export function throwIfDiskFull(error: unknown, place: string, variable?: string): void {
  if (isDiskFull(error)) throw diskFull(place, variable, error);
}

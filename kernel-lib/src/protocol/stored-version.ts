import { AskbookError } from './problem.js';

const versionOf = (stored: unknown) =>
  Number((stored as { version?: unknown } | null | undefined)?.version);

export const isNewer = (stored: unknown, known = 1) => versionOf(stored) > known;

/** Stops at what a later release stored, before it is misread or written over. `what` opens a sentence. */
export function refuseNewer(stored: unknown, what: string, known = 1): void {
  if (!isNewer(stored, known)) return;
  const version = versionOf(stored);
  const cause = `${what} has version ${version}, and this Askbook reads version ${known}.`;
  throw new AskbookError('bad-project', cause, 'Upgrade Askbook. It is left as it is.');
}

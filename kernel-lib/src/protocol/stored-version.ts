import { AskbookError } from './problem.js';

/** Stops at what a later release stored, before it is misread or written over. `what` opens a sentence. */
export function refuseNewer(stored: unknown, what: string, known = 1): void {
  const version = Number((stored as { version?: unknown } | null | undefined)?.version);
  if (!(version > known)) return;
  const cause = `${what} has version ${version}, and this Askbook reads version ${known}.`;
  throw new AskbookError('bad-project', cause, 'Upgrade Askbook. It is left as it is.');
}

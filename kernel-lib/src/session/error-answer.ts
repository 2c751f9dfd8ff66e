import { diskFull, isDiskFull } from '../disk/index.js';
import { AskbookError, problemAnswer, redactSecrets, stoppedAnswer } from '../protocol/index.js';
import type { Answer, RunOptions } from '../protocol/index.js';

/** A cause may quote its input, which may be of any length. */
const LONGEST_TEXT = 10_000;

export function errorAnswer(error: unknown): Answer {
  if (isDiskFull(error) && !(error instanceof AskbookError)) {
    const { path = 'a file that Askbook writes' } = error as NodeJS.ErrnoException;
    return problemAnswer(diskFull(path).problem);
  }
  const answer = problemAnswer(
    error instanceof AskbookError
      ? error.problem
      : {
          code: 'internal',
          cause: `Askbook met an unexpected error: ${error instanceof Error ? error.message : String(error)}.`,
          remedy: 'Run `askbook doctor`, and report this if it finds nothing wrong.',
        },
  );
  const text = redactSecrets(answer.text);
  if (text.length <= LONGEST_TEXT) return { ...answer, text };
  return { ...answer, text: `${text.slice(0, LONGEST_TEXT / 2)} … ${text.slice(-1000)}` };
}

/** What is thrown once a run has been stopped says nothing of why. */
export function endedAnswer(error: unknown, { signal }: RunOptions): Answer {
  return signal?.aborted ? stoppedAnswer() : errorAnswer(error);
}

import { diskFull, isDiskFull } from '../disk/index.js';
import { AskbookError, problemAnswer, redactSecrets, stoppedAnswer } from '../protocol/index.js';
import type { Answer, RunOptions } from '../protocol/index.js';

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
  return { ...answer, text: redactSecrets(answer.text) };
}

/** What is thrown once a run has been stopped says nothing of why. */
export function endedAnswer(error: unknown, { signal }: RunOptions): Answer {
  return signal?.aborted ? stoppedAnswer() : errorAnswer(error);
}

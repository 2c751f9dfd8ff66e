import { inspect, types } from 'node:util';
import { AskbookError, redactSecrets, type Answer, type Status } from '../../protocol/index.js';
import { answerToText } from '../../render/index.js';

/** An error whose message says everything: a notebook shows it with no stack. */
export class CellError extends Error {
  constructor(name: string, message: string) {
    super(message);
    this.name = name;
  }
}

const ERROR_NAMES: Partial<Record<Status, string>> = { refused: 'Refused', failed: 'Failed' };

/** What a helper throws when there is no answer. */
export class NoAnswerError extends CellError {
  readonly answer: Answer;

  constructor(answer: Answer) {
    super(ERROR_NAMES[answer.status] ?? 'NotAnswered', answer.text);
    this.answer = answer;
  }
}

export function interrupted(): CellError {
  return new CellError('Interrupted', 'The cell was interrupted.');
}

export function usageError(cause: string, remedy: string): CellError {
  return new CellError('UsageError', `${cause} ${remedy}`);
}

// An alias, unlike an interface, is assignable to a message's content.
type ErrorReport = Readonly<{ ename: string; evalue: string; traceback: readonly string[] }>;

export function reportError(error: unknown): ErrorReport {
  const known = types.isNativeError(error) || error instanceof Error;
  const ename = known ? error.name : 'Uncaught';
  const evalue = known ? error.message : inspect(error);
  const traceback =
    error instanceof NoAnswerError
      ? [answerToText(error.answer)]
      : [`${ename}: ${evalue}`, ...(known ? details(error) : [])];
  return {
    ename,
    evalue: redactSecrets(evalue),
    traceback: traceback.map((line) => redactSecrets(line)),
  };
}

const PLUMBING = /node:|[\\/]kernel-lib[\\/]dist[\\/]|[\\/]tslab[\\/]|at (async )?evalmachine/;

function details(error: Error): string[] {
  if (error instanceof CellError || error instanceof AskbookError) return [];
  const frames = (error.stack ?? '')
    .split('\n')
    .filter((line) => /^\s+at /.test(line) && !PLUMBING.test(line))
    // These positions are in the compiled code, and would mislead.
    .map((line) => line.replace(/\(evalmachine.*\)/, '(in a cell)'));
  return error.cause instanceof Error ? [...frames, `Caused by ${String(error.cause)}`] : frames;
}

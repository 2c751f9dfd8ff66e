/** Each code, and whose matter it is: a rule said no, the input was wrong, or something broke. */
export const PROBLEM_KINDS = {
  'not-read-only': 'refusal',
  'not-allowed': 'refusal',
  'not-approved': 'refusal',
  'not-permitted': 'refusal',
  'not-logged-in': 'refusal',
  blocked: 'refusal',
  'unknown-table': 'refusal',
  'outside-scope': 'refusal',
  'partial-result': 'refusal',
  'egress-refused': 'refusal',
  'no-model': 'unavailable',
  'no-search': 'unavailable',
  'no-results': 'unavailable',
  'not-in-data': 'unavailable',
  'cannot-compile': 'unavailable',
  unverified: 'unavailable',
  usage: 'input',
  'too-large': 'input',
  'bad-project': 'input',
  'bad-source': 'input',
  'other-connection': 'input',
  'stale-query': 'input',
  'not-connected': 'input',
  'sql-syntax': 'input',
  'sql-error': 'input',
  'connection-failed': 'fault',
  busy: 'fault',
  timeout: 'fault',
  'model-failed': 'fault',
  'search-failed': 'fault',
  'mail-failed': 'fault',
  'cell-failed': 'fault',
  'download-failed': 'fault',
  'setup-failed': 'fault',
  'audit-failed': 'fault',
  'disk-full': 'fault',
  internal: 'fault',
} as const;

export type ProblemCode = keyof typeof PROBLEM_KINDS;

/** Why something was not done, and what to do about it. Both are whole sentences. */
export interface Problem {
  readonly code: ProblemCode;
  readonly cause: string;
  readonly remedy: string;
}

/** A refusal is returned as a `Problem`; bad input and faults are thrown as this. */
export class AskbookError extends Error {
  override readonly name = 'AskbookError';
  readonly problem: Problem;

  constructor(code: ProblemCode, cause: string, remedy: string, options?: ErrorOptions) {
    super(`${cause} ${remedy}`, options);
    this.problem = { code, cause, remedy };
  }

  static of({ code, cause, remedy }: Problem): AskbookError {
    return new AskbookError(code, cause, remedy);
  }
}

import type { GuardedQuery } from '../../guard/index.js';
import { AskbookError, type Table } from '../../protocol/index.js';
import { compile, type CompileContext, type MetricQuery } from '../../semantic/index.js';

/** All that checks know of the data, and their only way to it. */
export interface CheckContext extends CompileContext {
  readonly day: string;
  /** Milliseconds since 1970, from which freshness is measured. */
  readonly now: number;
  /** Through the guard. A refusal is thrown. */
  admit(sql: string, rowCap?: number): Promise<GuardedQuery>;
  run(query: GuardedQuery): Promise<Table>;
  /** For each column of the result, whether a personal value can show through it. */
  showsPersonal(query: GuardedQuery, result: Table): boolean[];
}

export function cannotRun(cause: string, remedy: string): never {
  throw new AskbookError('bad-project', cause, remedy);
}

/** The error, if it is one check's own. A lost connection, an abort or a bug ends the whole run. */
export function ownFault(error: unknown): AskbookError {
  if (error instanceof AskbookError && error.problem.code !== 'connection-failed') return error;
  throw error;
}

export function compileOrThrow(query: MetricQuery, context: CompileContext) {
  const compiled = compile(query, context);
  if (compiled.compiled) return compiled;
  throw AskbookError.of(compiled.problem);
}

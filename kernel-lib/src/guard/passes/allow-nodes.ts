import { AskbookError } from '../../protocol/index.js';
import type { Engine, Statement } from '../engine.js';

/** Refuses every kind of node that is not known to only read. */
export function allowNodes({ survey }: Statement, engine: Engine): void {
  const unknown = [...survey.nodeKinds].filter((kind) => !engine.allowedNodes.has(kind));
  const writing = unknown.find((kind) => engine.writingNodes.has(kind));
  if (writing) {
    throw new AskbookError(
      'not-read-only',
      `Askbook only reads data, and the query's ${inWords(writing)} would change or lock it.`,
      'Remove that part.',
    );
  }
  if (unknown[0]) {
    throw new AskbookError(
      'not-allowed',
      `The query uses syntax that Askbook does not allow: ${inWords(unknown[0])}.`,
      'Write it as a plain SELECT over the tables that SHOW TABLES lists.',
    );
  }
}

/** `DeleteStmt` and `DELETE_QUERY_NODE` both become `DELETE`. */
function inWords(kind: string): string {
  return kind
    .replace(/Stmt$|_QUERY_NODE$|_REF$/, '')
    .replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')
    .toUpperCase();
}

import {
  AskbookError,
  createAnswer,
  MOST_LOADED_ROWS,
  type Answer,
  type RunOptions,
} from '../../protocol/index.js';
import type { Connection } from '../data/connection.js';
import type { StoredInput } from '../operations/card.js';
import type { Workspace } from '../workspace.js';

export interface Reopened {
  readonly connection: Connection;
  /** The answer's SQL, as the guard has read it. */
  readonly sql: string;
}

/** Does the work only on the answer's own connection, or one that the user has agreed to. */
export async function withStored(
  workspace: Workspace,
  { origin, shown, agreedTo }: StoredInput,
  run: RunOptions,
  work: (reopened: Reopened) => Promise<Answer>,
): Promise<Answer> {
  const connection = await workspace.connection(run);
  const { id, label } = connection.identity;
  const isOwn = id === origin.connection.id;
  if (!isOwn && connection.sources.length === 0) {
    const cause = `This answer came from ${origin.connection.label}, and no data is connected.`;
    throw new AskbookError('not-connected', cause, "Run the notebook's %connect cell first.");
  }
  const other = label === origin.connection.label ? `another ${label}, or another scope` : label;
  if (!isOwn && agreedTo !== id) {
    const text = `This answer came from ${origin.connection.label}, but the kernel is now on ${other}.`;
    const offered = { ...origin, connection: connection.identity };
    return createAnswer({ status: 'clarify', code: 'other-connection', text, origin: offered });
  }

  const query = await connection.require(origin.sql, { rowCap: shown.rowCap });
  // Otherwise a notebook could show one query and have another run, or saved as verified.
  const isShown = query.displaySql === shown.sql;
  if (isOwn && !isShown) {
    const cause = 'The query that is stored with this answer is not the SQL that it shows.';
    throw new AskbookError('usage', cause, 'Run the cell again.');
  }
  const notices = isOwn ? [] : [`This ran on ${label}, not where the answer came from.`];
  const answer = await work({ connection, sql: query.writtenSql });
  return { ...answer, notices: [...notices, ...answer.notices] };
}

export function reopenAnswer(
  workspace: Workspace,
  input: StoredInput & { readonly rows?: boolean },
  run: RunOptions,
): Promise<Answer> {
  return withStored(workspace, input, run, async ({ connection, sql }) => {
    const limits = { rowCap: Math.min(input.shown.rowCap, MOST_LOADED_ROWS), signal: run.signal };
    return createAnswer(input.rows ? await connection.query(sql, limits) : {});
  });
}

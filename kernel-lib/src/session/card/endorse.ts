import { AskbookError, type Answer } from '../../protocol/index.js';
import type { OperationRun } from '../operation.js';
import type { StoredInput } from '../operations/card.js';
import { verifyQuery } from '../replay/verify-query.js';
import type { Workspace } from '../workspace.js';
import { withStored } from './stored-answer.js';

/** Verifies the answer on the card, which need not be the session's last. */
export function endorseAnswer(
  workspace: Workspace,
  input: StoredInput & { readonly question: string },
  run: OperationRun,
): Promise<Answer> {
  return withStored(workspace, input, run, async ({ connection, sql }) => {
    if (connection.identity.id !== input.origin.connection.id) {
      const cause = 'An answer can be verified only on the data that it came from.';
      throw new AskbookError('usage', cause, 'Ask the question again, and verify that answer.');
    }
    const { question } = input;
    // The last answer is saved with its plan, which follows the definitions and the calendar.
    const isLast = (await workspace.subject(run)).lastAnswer?.turn.sql.trim() === sql;
    return verifyQuery(workspace, isLast ? { question } : { question, sql }, run);
  });
}

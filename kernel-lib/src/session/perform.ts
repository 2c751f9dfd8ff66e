import type { Answer } from '../protocol/index.js';
import { recorded } from './audit/recorded.js';
import { warnOfChecks } from './checking/warn-of-checks.js';
import { endedAnswer } from './error-answer.js';
import { approveSql } from './mcp/approve-sql.js';
import { requireMcp } from './mcp/mcp-setting.js';
import { inputFor, type Operation, type OperationRun } from './operation.js';
import { operations } from './operations/index.js';
import type { OperationName } from './session.js';
import type { Workspace } from './workspace.js';

const FILE_NEWS = 'There are notes on how a file was read. `askbook load` shows them.';

/** Every operation passes here: it is audited and traced, whether it is allowed or not. */
export function perform(
  workspace: Workspace,
  name: OperationName,
  input: unknown,
  given: OperationRun,
) {
  return recorded(workspace, { name, input }, given, async (run, span) => {
    const answer = await attempt(workspace, name, input, run);
    if (run.via !== 'mcp') return { answer };
    const { forClient } = await import('./mcp/for-client.js');
    return { answer: await forClient(workspace, answer, run, span), whole: answer };
  });
}

async function attempt(
  workspace: Workspace,
  name: OperationName,
  input: unknown,
  run: OperationRun,
): Promise<Answer> {
  const operation: Operation = operations[name];
  const failed = (error: unknown) => endedAnswer(error, run);
  try {
    const access = await workspace.access();
    if (run.via === 'mcp') await requireMcp(workspace);
    access?.requireOperation(name, operation);
    run.signal?.throwIfAborted();
    const parsed = inputFor(operation, input);
    await access?.requireInput(parsed, workspace, run);
    const isModels = run.via === 'mcp' && typeof parsed.sql === 'string';
    const unapproved = isModels && (await approveSql(workspace, String(parsed.sql), run));
    if (unapproved) return unapproved;
    const answer = await handle(workspace, operation, parsed, run)
      .then((found) => warnOfChecks(workspace, found))
      .catch(failed);
    return access ? access.finish(answer, parsed) : answer;
  } catch (error) {
    return failed(error);
  }
}

async function handle(
  workspace: Workspace,
  operation: Operation,
  input: Record<string, unknown>,
  run: OperationRun,
): Promise<Answer> {
  if (operation.commOnly) return operation.handle(workspace, input, run);
  const before =
    operation.permission === 'configure' ? undefined : await workspace.openConnection();
  await before?.files.refresh(workspace.connector.sourceOptions(before.project, run));
  const answer = await operation.handle(workspace, input, run);
  const news = (await workspace.openConnection())?.takeNews() ?? [];
  // The news of a file quotes its cells.
  const told = run.via === 'mcp' ? news.map(() => FILE_NEWS) : news;
  return { ...answer, notices: [...new Set([...answer.notices, ...told])] };
}

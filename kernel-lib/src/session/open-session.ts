import {
  AskbookError,
  createAnswer,
  problemAnswer,
  sqlName,
  sqlTableName,
  type Answer,
} from '../protocol/index.js';
import { redactSecrets } from '../warehouse/index.js';
import { parseInput, summarise, type Operation, type OperationRun } from './operation.js';
import { operations } from './operations/index.js';
import type { OperationName, Session, SessionOptions } from './session.js';
import { Workspace } from './workspace.js';

export function describeOperations(): Session['operations'] {
  return Object.entries<Operation>(operations).map(([name, operation]) =>
    summarise(name as OperationName, operation),
  );
}

export function openSession(options: SessionOptions = {}): Session {
  const workspace = new Workspace(options);
  return {
    operations: describeOperations().filter(({ commandOnly }) => !commandOnly),

    async run(name, input, run = {}) {
      const started = performance.now();
      const receipt = workspace.ledger.newReceipt();
      const performing = perform(workspace, operations[name], input, { ...run, receipt });
      const answer = await workspace.idle.holdDuring(performing);
      const totalMs = Math.round(performance.now() - started);
      return { ...answer, sent: receipt.sent, timings: { ...answer.timings, totalMs } };
    },

    async bindResult(name, table) {
      await (await workspace.connection()).bindResult(name, table);
    },

    async unbindResult(name) {
      await (await workspace.openConnection())?.warehouse.unbindResult(name);
    },

    async names() {
      const catalog = await (await workspace.openConnection())?.catalog();
      return (
        catalog?.tables.map((table) => ({
          table: sqlTableName(table, catalog),
          columns: table.columns.map(({ name }) => sqlName(name, catalog)),
        })) ?? []
      );
    },

    close: () => workspace.close(),
  };
}

async function perform(
  workspace: Workspace,
  operation: Operation,
  input: unknown,
  run: OperationRun,
): Promise<Answer> {
  try {
    if (workspace.options.as !== undefined) return unknownUser(workspace.options.as);
    run.signal?.throwIfAborted();
    const parsed = parseInput(operation.input, input, `For example: ${operation.example}`);
    if (operation.commOnly) return await operation.handle(workspace, parsed, run);
    const before =
      operation.permission === 'configure' ? undefined : await workspace.openConnection();
    await before?.files.refresh(workspace.sourceOptions(before.project, run));
    const answer = await operation.handle(workspace, parsed, run);
    const news = (await workspace.openConnection())?.files.takeNews() ?? [];
    return { ...answer, notices: [...new Set([...answer.notices, ...news])] };
  } catch (error) {
    if (run.signal?.aborted) return createAnswer({ status: 'cancelled', text: 'Stopped.' });
    return errorAnswer(error);
  }
}

export function errorAnswer(error: unknown): Answer {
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

function unknownUser(user: string): Answer {
  return problemAnswer({
    code: 'not-allowed',
    cause: `The project's policies have no user ${user}.`,
    remedy: 'Leave out --as to work as the holder of the credentials.',
  });
}

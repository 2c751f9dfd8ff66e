import { createAnswer, type RunOptions } from '../../protocol/index.js';
import { errorAnswer } from '../error-answer.js';
import type { OperationInputs, Session } from '../session.js';
import type { Workspace } from '../workspace.js';

/** The owner's session, which `connect` with `as` turns into a user's until the next `connect`. */
export function previewing(
  workspace: Workspace,
  sessionOn: (workspace: Workspace) => Session,
): Session {
  const owner = sessionOn(workspace);
  let active = owner;

  async function connect({ as, ...input }: OperationInputs['connect'], run?: RunOptions) {
    const answer = await owner.run('connect', input, run);
    if (answer.status !== 'answered') return answer;
    if (active !== owner) await active.close();
    const user = as === undefined ? undefined : await workspace.previewOf(as);
    // Also for an unknown user: the cells that follow must not get the owner's answers.
    active = user ? sessionOn(user) : owner;
    const access = await user?.access();
    if (!access) return answer;
    const { user: name, role } = access.principal;
    const text = `${answer.text}\nPreviewing as ${name}, with the role ${role}, until a %connect without --as.`;
    return createAnswer({ text, traceId: answer.traceId });
  }

  return {
    ...owner,
    run: (name, input, run) =>
      name === 'connect' && (input as object | undefined)
        ? connect(input as OperationInputs['connect'], run).catch(errorAnswer)
        : active.run(name, input, run),
    async bindResult(name, table) {
      // Or the owner would later read the variable's older rows.
      if (active !== owner) await owner.unbindResult(name);
      await active.bindResult(name, table);
    },
    async unbindResult(name) {
      for (const session of new Set([owner, active])) await session.unbindResult(name);
    },
    names: () => active.names(),
    async close() {
      for (const session of new Set([active, owner])) await session.close();
    },
  };
}

import { identityOf, pinKey, pinsOf, type AgentContext, type Turn } from '../../agent/index.js';
import type { Subject } from '../asking/subject.js';
import type { Workspace } from '../workspace.js';
import { dataName, servedDataName } from './data-name.js';
import type { SentPins } from './sent-pins.js';

/** The notebook's pins for the connected data. Outside a notebook there are only those `sent`. */
export async function openPins(
  workspace: Workspace,
  subject: Subject,
  context: AgentContext,
  sent?: SentPins,
) {
  if (context.knowledge.role?.may('pin', 'configure') === false) return undefined;
  const { cwd, options } = workspace;
  const folder = options.notebookFolder;
  const file = (await workspace.pinFile()) ?? sent;
  if (!file) return undefined;
  const data =
    folder === undefined
      ? servedDataName(subject.connection.project)
      : dataName(subject.connection, context.knowledge, { cwd, folder });
  return {
    data,
    byKey: await file.byKey(),
    /** Gives what the reader should know of it. */
    async save(turn: Turn): Promise<string[]> {
      const said: string[] = [];
      for (const { thread, pin, notices, isPinned } of await pinsOf(turn, data, context)) {
        const key = pinKey(identityOf(thread, data, context.generate));
        if (!isPinned) said.push(...notices, ...(await file.save(key, pin)));
      }
      return [...new Set(said)];
    },
  };
}

import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import type { Turn } from '../../agent/index.js';
import type { Principal } from '../../identity/index.js';
import { AskbookError } from '../../protocol/index.js';
import { checksum } from '../checksum.js';
import type { Session } from '../session.js';
import type { Subject } from '../asking/subject.js';
import type { Workspace } from '../workspace.js';
import type { Memory } from './memory.js';

export interface Thread {
  readonly name: string;
  readonly memory: Memory;
}

const UNSAVED =
  'This could not be stored, so after a restart a follow-up may follow an earlier question.';

/** A session whose conversation is read before each operation, and stored after it. */
export function remembering(
  session: Session,
  workspace: Workspace,
  principal: Principal,
  { name, memory }: Thread,
): Session {
  const key = checksum(JSON.stringify([principal.id, name]));
  const rights = [principal.viewKey, principal.may('sql'), principal.needsApproval].join(' ');
  let revision: string | undefined;
  let latest: Turn | undefined;
  const inTurn = pLimit(1);

  async function recall(subject: Subject): Promise<void> {
    const { parseThread, restoreTurns } = await import('./stored-thread.js');
    const text = await memory.read(key).catch((cause: unknown) => {
      const remedy = "Try again, or tell the server's administrator.";
      throw new AskbookError('connection-failed', 'The conversation cannot be read.', remedy, {
        cause,
      });
    });
    const stored = parseThread(text);
    if (stored?.revision === revision) return;
    // What was asked under other rights is not this role's to follow up.
    const own = stored?.rights === rights ? stored : undefined;
    const model = own ? (await subject.knowledge()).model : { cubes: [] };
    for (const list of ['turns', 'cellTurns'] as const)
      subject[list].splice(0, Infinity, ...restoreTurns(own?.[list] ?? [], model));
    // The cells' latest turn is known to be the conversation's latest by being the same object.
    const [last, lastOfCells] = [own?.turns.at(-1), own?.cellTurns.at(-1)];
    if (JSON.stringify(last) === JSON.stringify(lastOfCells) && subject.cellTurns.length > 0)
      subject.cellTurns.splice(-1, 1, ...subject.turns.slice(-1));
    subject.lastAnswer = undefined;
    revision = stored?.revision;
    latest = subject.turns.at(-1);
  }

  async function store({ turns, cellTurns }: Subject): Promise<void> {
    const newest = turns.at(-1);
    if (newest === latest) return;
    const { storeTurns } = await import('./stored-thread.js');
    const lists = { turns: storeTurns(turns), cellTurns: storeTurns(cellTurns) };
    const stored = { version: 1, revision: randomUUID(), rights, ...lists };
    await memory.write(key, JSON.stringify(stored));
    [revision, latest] = [stored.revision, newest];
  }

  return {
    ...session,
    async run(operation, input, options) {
      // If the data cannot be opened, the operation meets that too, and says so.
      const subject = await workspace.subject({}, false).catch(() => undefined);
      if (subject) await inTurn(() => recall(subject));
      const answer = await session.run(operation, input, options);
      if (!subject) return answer;
      return inTurn(() => store(subject)).then(
        () => answer,
        () => ({ ...answer, notices: [...answer.notices, UNSAVED] }),
      );
    },
  };
}

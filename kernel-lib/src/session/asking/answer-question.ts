import { frameOf, keepAnswerable, smallTalk, tidy } from '../../agent/index.js';
import { readSqlRequest } from '../../agent/index.js';
import type { AskOptions, Turn } from '../../agent/index.js';
import {
  AskbookError,
  createAnswer,
  problemAnswer,
  type Answer,
  type Replay,
} from '../../protocol/index.js';
import type { OperationRun } from '../operation.js';
import { deferPins } from '../replay/deferred-pins.js';
import { openPins } from '../replay/pinning.js';
import { SentPins, type PinChange } from '../replay/sent-pins.js';
import { replaysAsPinned } from '../replay/as-pinned.js';
import type { Workspace } from '../workspace.js';
import { watchGap } from './gap.js';
import { openAgent } from './open-agent.js';

interface PinOptions {
  readonly fresh?: boolean;
  readonly deferPin?: boolean;
  readonly pins?: readonly unknown[];
}

export async function answerQuestion(
  workspace: Workspace,
  typed: string,
  { fresh, deferPin, pins: given, ...options }: AskOptions & OperationRun & PinOptions,
): Promise<Answer & { readonly replay?: Replay; readonly pinned?: readonly PinChange[] }> {
  await workspace.models.check();
  const { question, asksForSql } = readSqlRequest(typed);
  const reply = smallTalk(question);
  if (reply) return createAnswer({ question, text: reply });
  if (fresh && options.asPinned)
    throw new AskbookError('usage', '--fresh and --as-pinned contradict each other.', 'Give one.');
  const { agent, subject, knowledge, context } = await openAgent(
    workspace,
    options,
    frameOf(question) === undefined,
  );
  subject.lastAnswer = undefined;
  if (asksForSql && knowledge.role?.may('sql') === false)
    return problemAnswer(knowledge.role.refusal('SQL'), { question });
  const sent = given && new SentPins(given);
  const pins = await openPins(workspace, subject, context, sent);
  const turns = deferPin ? subject.turns : subject.cellTurns;
  const passedOver = subject.turns.slice(-1).find((latest) => !turns.includes(latest));
  // A follow-up that is asked again follows what it followed before, and not itself.
  const replaces = turns.slice(-1).find(({ thread }) => fresh && thread.at(-1) === tidy(question));
  const gap = watchGap(subject, turns.at(-1), tidy(question), deferPin === true);
  const { answer, turn, isFollowUp } = await agent.ask(question, {
    ...context,
    unanswered: gap.unanswered,
    asksForSql,
    turns: replaces ? turns.slice(0, -1) : turns,
    verified: knowledge.isOtherData ? undefined : await subject.verified?.index(),
    pins: fresh ? undefined : pins,
    asPinned:
      !fresh && (options.asPinned ?? (pins !== undefined && replaysAsPinned(workspace.env))),
  });
  gap.settle(answer, isFollowUp === true);
  const notices = [...answer.notices, ...knowledge.notices];
  if (passedOver && isFollowUp) notices.unshift(passedOverNotice(passedOver));
  if (answer.choices && answer.status !== 'clarify' && !turn)
    return { ...answer, notices, choices: await keepAnswerable(answer.choices, context) };
  if (!turn) return { ...answer, notices };

  subject.remember(turn, { isAsked: true, inSidebar: deferPin, replaces });
  // Its one query is not the whole answer, so %verify has nothing to save.
  if (turn.journey ?? turn.narrowing) subject.lastAnswer = undefined;
  // Even without pins, a follow-up goes into a notebook with the questions before it.
  if (deferPin && (pins ?? workspace.isShared))
    return { ...answer, notices, replay: await deferPins(turn, pins?.data, context) };
  if (pins && !isWhollyPinned(turn)) {
    notices.push(...(await pins.save(turn)));
    if (subject.isReplaying && workspace.options.readAhead) workspace.readAheadSoon();
    subject.isReplaying = false;
  }
  return { ...answer, notices, ...(sent && { pinned: sent.changes }) };
}

function isWhollyPinned({ isPinned, journey }: Turn): boolean {
  return journey ? [journey, ...journey.turns].every((each) => each.isPinned) : isPinned;
}

function passedOverNotice({ thread }: Turn): string {
  return `A cell follows up on cells alone, so that a rerun means the same. To follow up on the sidebar's “${thread.join(' · ')}”, press its Insert into notebook first.`;
}

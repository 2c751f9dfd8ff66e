import { Agent, frameOf, keepAnswerable, smallTalk, stablePrefix, tidy } from '../../agent/index.js';
import { partOf, readSqlRequest } from '../../agent/index.js';
import type { AgentContext, AskOptions, Turn } from '../../agent/index.js';
import { searchWeb } from '../../egress/index.js';
import { paraphraseFinder } from '../../models/index.js';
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
import type { Workspace } from '../workspace.js';

/** The agent, and all that it needs to know of the connected data. */
export async function openAgent(
  workspace: Workspace,
  options: AskOptions & OperationRun,
  needsData = true,
) {
  const subject = await workspace.subject(options, needsData);
  const { connection } = subject;
  const { project } = connection;
  const knowledge = await subject.knowledge(options);
  const agent = await workspace.agent.get(() => Promise.resolve(new Agent()));
  const context: AgentContext = {
    ...options,
    database: connection,
    knowledge,
    clock: { today: workspace.today(project), calendar: project.calendar },
    turns: subject.turns,
    requireApproval: project.settings.requireApproval || knowledge.role?.needsApproval,
    prose: project.settings.prose,
    proseLimits: project.settings.proseLimits,
    boundary: workspace.boundary(project, options.receipt),
    search: (query) =>
      searchWeb(query, {
        settings: project.settings.search,
        env: workspace.env,
        boundary: context.boundary,
        findParaphrase: paraphraseFinder(workspace.env),
        signal: options.signal,
      }),
    requireData: () => workspace.connectionWithData(options),
    openModel: () => workspace.models.current(project, options.signal, options.receipt),
    openCloud: () => workspace.models.cloud(project, options.signal, options.receipt),
  };
  return { agent, subject, knowledge, context };
}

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
  const { answer, turn, isFollowUp } = await agent.ask(question, {
    ...context,
    asksForSql,
    turns: replaces ? turns.slice(0, -1) : turns,
    verified: knowledge.isOtherData ? undefined : await subject.verified?.index(),
    pins: fresh ? undefined : pins,
    asPinned: !fresh && (options.asPinned ?? (pins !== undefined && workspace.asPinned())),
  });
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

/** Does the slow part of a first question before it is asked. */
export async function readAhead(workspace: Workspace, signal: AbortSignal): Promise<void> {
  const receipt = workspace.ledger.newReceipt();
  const { subject, knowledge, context } = await openAgent(workspace, { signal, receipt });
  await knowledge.grounder.prepare(signal);
  await (await subject.verified?.index())?.prepare(context);
  // A pinned notebook is taken to need no model, until it asks something new.
  const pins = await openPins(workspace, subject, context);
  subject.isReplaying ??= [...(pins?.byKey.values() ?? [])].some(({ data }) => data === pins?.data);
  if (subject.isReplaying) return;
  // Beside a cloud model the local one may never be needed.
  const cloud = await context.openCloud();
  if (cloud && !('code' in cloud)) return;
  const { model } = await context.openModel();
  const first = knowledge.team?.specialists.slice(0, 1);
  const prefix =
    model && (stablePrefix(knowledge, model) ?? stablePrefix(partOf(knowledge, first), model));
  if (prefix) await model.readAhead(prefix, signal);
}

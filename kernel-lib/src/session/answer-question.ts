import { Agent, smallTalk, stablePrefix, type AskOptions } from '../agent/index.js';
import { createAnswer, type Answer } from '../protocol/index.js';
import type { OperationRun } from './operation.js';
import type { Workspace } from './workspace.js';

export async function answerQuestion(
  workspace: Workspace,
  question: string,
  options: AskOptions & OperationRun,
): Promise<Answer> {
  await workspace.models.check();
  const reply = smallTalk(question);
  if (reply) return createAnswer({ question, text: reply });
  const subject = await workspace.subject(options);
  const { connection } = subject;
  const { project } = connection;
  const knowledge = await subject.knowledge(options);
  const agent = await workspace.agent.get(() => Promise.resolve(new Agent()));
  const { answer, turn } = await agent.ask(question, {
    ...options,
    database: connection,
    knowledge,
    clock: { today: workspace.today(project), calendar: project.calendar },
    turns: subject.turns,
    prose: project.settings.prose,
    boundary: workspace.boundary(project, options.receipt),
    openModel: () => workspace.models.current(project, options.signal),
  });
  if (turn) subject.remember(turn);
  return { ...answer, notices: [...answer.notices, ...knowledge.notices] };
}

/** Does the slow part of a first question before it is asked. */
export async function readAhead(workspace: Workspace, signal: AbortSignal): Promise<void> {
  const subject = await workspace.subject();
  const knowledge = await subject.knowledge({ signal });
  await knowledge.grounder.prepare(signal);
  const { model } = await workspace.models.current(subject.connection.project, signal);
  const prefix = model && stablePrefix(knowledge, model);
  if (prefix) await model.readAhead(prefix, signal);
}

import { Agent, type AgentContext, type AskOptions } from '../../agent/index.js';
import { searchWeb } from '../../egress/index.js';
import { paraphraseFinder } from '../../models/index.js';
import type { OperationRun } from '../operation.js';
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

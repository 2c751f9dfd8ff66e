import { Agent, VerifiedIndex, whyFrozen, whyOutdated, wordingsOf } from '../../agent/index.js';
import type { AgentContext, Outcome, VerifiedQuery } from '../../agent/index.js';
import { AskbookError } from '../../protocol/index.js';

const NO_MODEL = { code: 'no-model', cause: 'No model is asked here.', remedy: '' } as const;

/** Asks a verified query's question as anyone would. Gives the answer, or what is wrong with it. */
export async function tryVerified(
  query: VerifiedQuery,
  agent: Agent,
  context: AgentContext,
): Promise<Outcome & { flaw?: string }> {
  const { answer, turn } = await agent.ask(query.question, {
    ...context,
    onEvent: undefined,
    turns: [],
    verified: new VerifiedIndex([query]),
    openModel: () => Promise.resolve({ model: null, problem: NO_MODEL }),
    openCloud: () => Promise.resolve(undefined),
  });
  if (answer.code === 'stale-query')
    return { answer, flaw: /cannot be run\. ([^]*)\sCorrect or/.exec(answer.text)?.[1] };
  const outdated = await whyOutdated(query, context);
  if (outdated) return { answer, flaw: `${outdated} Check its answer, and verify it again.` };
  // A period that the data does not reach today is no fault of the query.
  if (answer.trust !== 'curated' && answer.code !== 'not-in-data')
    return { answer, flaw: `Its question does not reach it. ${answer.text}` };
  return { answer, turn, flaw: await whyFrozen(query, context) };
}

/** Runs each verified query, and looks for two that would answer one question. */
export async function checkVerified(index: VerifiedIndex, context: AgentContext) {
  const agent = new Agent();
  const failures: { what: string; problem: string }[] = [];
  const notices: string[] = [];
  for (const query of index.queries) {
    const what = `verified query “${query.question}”`;
    if (query.engine && query.engine !== context.knowledge.catalog.dialect) {
      notices.push(`The ${what} is for ${query.engine}, so it was not run.`);
      continue;
    }
    context.onEvent?.({ kind: 'step', label: `Checking the ${what}` });
    try {
      for (const wording of wordingsOf(query)) await index.refuseRivals(wording, context);
      const { answer, flaw } = await tryVerified(query, agent, context);
      if (flaw !== undefined) failures.push({ what, problem: flaw });
      else if (answer.status !== 'answered')
        notices.push(`The ${what} has no answer today. ${answer.text}`);
    } catch (error) {
      if (!(error instanceof AskbookError) || error.problem.code === 'connection-failed')
        throw error;
      failures.push({ what, problem: error.message });
    }
  }
  return { failures, notices };
}

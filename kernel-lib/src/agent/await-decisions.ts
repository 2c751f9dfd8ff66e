import { Command, INTERRUPT, isInterrupted } from '@langchain/langgraph';
import type { ApprovalRequest, Decision } from '../protocol/index.js';
import type { Inquiry } from './inquiry.js';

/** Puts each interrupt of a run to the person, and resumes it with their decision until it ends. */
export async function awaitDecisions(
  inquiry: Inquiry,
  first: unknown,
  resume: (command: Command<Decision, never, never>) => Promise<unknown>,
): Promise<void> {
  for (let state = first; isInterrupted<ApprovalRequest>(state);) {
    const request = state[INTERRUPT][0]?.value;
    const { approve } = inquiry.context;
    if (!request || !approve) throw new Error('The run was interrupted with nobody to ask');
    inquiry.step('Waiting for approval');
    state = await resume(new Command({ resume: await approve(request) }));
  }
}

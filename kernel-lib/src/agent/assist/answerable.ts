import type { AgentContext, Turn } from '../context.js';
import { Inquiry } from '../inquiry.js';
import { canonical } from '../recall/checksum.js';
import type { State } from '../state.js';
import { ground } from '../steps/ground.js';
import { resolveByRule } from '../steps/resolve.js';

/**
 * Those of the questions that the rules read and the guard admits, each with a query of its own.
 * They take the very steps that a typed question would, short of running it.
 */
export async function keepAnswerable(
  questions: readonly string[],
  context: AgentContext,
  { earlier, most = Infinity }: { readonly earlier?: Turn; readonly most?: number } = {},
): Promise<string[]> {
  const kept: string[] = [];
  const plans = new Set(earlier?.plan ? [canonical(earlier.plan)] : []);
  for (const question of questions) {
    if (kept.length >= most) break;
    context.signal?.throwIfAborted();
    const inquiry = new Inquiry(question, { ...context, onEvent: undefined });
    inquiry.earlier = earlier;
    // Neither step reads the state.
    await ground(inquiry, {} as State);
    const { candidate } = inquiry.objection ? {} : await resolveByRule(inquiry, {} as State);
    if (!candidate || plans.has(canonical(candidate.plan))) continue;
    plans.add(canonical(candidate.plan));
    if ((await context.database.admit(candidate.sql)).admitted) kept.push(question);
  }
  return kept;
}

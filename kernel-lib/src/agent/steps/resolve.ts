import { typedText } from '../../grounding/index.js';
import { problemAnswer } from '../../protocol/index.js';
import { compile, type MetricQuery } from '../../semantic/index.js';
import type { Candidate, Inquiry } from '../inquiry.js';
import { likeForLike } from '../period-coverage.js';
import { declineReading } from '../resolver/decline.js';
import { askWhichNamesake } from '../resolver/namesakes.js';
import { noticesOf } from '../resolver/notices.js';
import { periodOf } from '../resolver/request.js';
import { resolve } from '../resolver/resolve.js';
import { whichTable } from '../resolver/which-table.js';
import type { Step, Transition } from '../state.js';

export const resolveByRule: Step = async (inquiry) => {
  const { earlier, grounding } = inquiry;
  const { model } = inquiry.context.knowledge;
  // Without the earlier request, a fragment must not be answered as if it stood alone.
  if (earlier && !earlier.request) return { next: 'plan' };
  const byRule = resolve(grounding, model, earlier?.request);
  const resolution =
    (byRule.kind === 'unresolved' && whichTable(grounding, inquiry.context.knowledge)) || byRule;
  const declined = declineReading(resolution, model, (it) => (earlier ? `and ${it}` : it));
  if (declined) return inquiry.finish(declined);
  if (resolution.kind !== 'resolved') return declineAbsent(inquiry) ?? { next: 'plan' };
  const which = await askWhichNamesake(resolution.reading, inquiry.context);
  if (which) return inquiry.finish(which);
  const { query, request } = resolution.reading;
  const notices = noticesOf(resolution.reading, grounding);
  return (
    compiled(inquiry, query, { request, period: periodOf(request), notices }) ?? {
      next: 'plan',
    }
  );
};

function declineAbsent(inquiry: Inquiry): Transition | undefined {
  const { grounding, context } = inquiry;
  // Definitions in prose may say where it is.
  const from = context.definitions?.length
    ? undefined
    : context.knowledge.grounder.absentSubject(grounding);
  if (from === undefined) return undefined;
  const cause = `“${typedText(grounding, { from, to: from + 1 })}” is not in this data: no table, column or value is about it.`;
  const remedy = 'If a column holds it under another name, ask by that name.';
  return inquiry.finish(problemAnswer({ code: 'not-in-data', cause, remedy }));
}

/** Goes on with a plan's SQL, unless the compiler will not vouch for any. */
export function compiled(
  inquiry: Inquiry,
  plan: MetricQuery,
  parts: Partial<Candidate>,
): Transition | undefined {
  const { knowledge, clock } = inquiry.context;
  const fair = likeForLike(plan, clock.today);
  const compilation = compile(fair.plan, { ...knowledge, calendar: clock.calendar });
  if (!compilation.compiled) {
    inquiry.obstacle = compilation.problem;
    return undefined;
  }
  const { sql, columns } = compilation;
  for (const notice of fair.notices) inquiry.notice(notice);
  return {
    next: 'validate',
    doubts: [],
    candidate: { sql, trust: 'compiled', plan, columns, ...parts },
  };
}

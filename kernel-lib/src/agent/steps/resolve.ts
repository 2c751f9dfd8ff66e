import { createAnswer, problemAnswer } from '../../protocol/index.js';
import { compile, findMember, type MetricQuery } from '../../semantic/index.js';
import type { Candidate, Inquiry } from '../inquiry.js';
import { likeForLike } from '../period-coverage.js';
import { resolve } from '../resolver/resolve.js';
import type { Step, Transition } from '../state.js';

export const resolveByRule: Step = (inquiry) => {
  const { earlier, grounding } = inquiry;
  const { model } = inquiry.context.knowledge;
  // Without the earlier request, a fragment must not be answered as if it stood alone.
  if (earlier && !earlier.request) return { next: 'plan' };
  const resolution = resolve(grounding, model, earlier?.request);
  if (resolution.kind === 'unresolved') return { next: 'plan' };
  if (resolution.kind === 'ambiguous') {
    const text = `“${resolution.about}” can mean more than one thing here. Which do you mean?`;
    const choices = resolution.choices.map((choice) => (earlier ? `and ${choice}` : choice));
    return inquiry.finish(createAnswer({ status: 'clarify', text, choices }));
  }
  const { query, request } = resolution.reading;
  const empty = query.filters?.find(
    ({ operator, values }) => operator.endsWith('in') && values.length === 0,
  );
  if (empty) {
    const cause = `That ${findMember(model, empty.member)?.title.toLowerCase() ?? 'value'} is not in this data.`;
    return inquiry.finish(
      problemAnswer({ code: 'not-in-data', cause, remedy: 'Ask for the list of what it has.' }),
    );
  }
  return compiled(inquiry, query, { request, period: request.period?.range }) ?? { next: 'plan' };
};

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

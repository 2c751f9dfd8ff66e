import { mentionsOf } from '../../grounding/index.js';
import { problemAnswer, type Problem } from '../../protocol/index.js';
import { findCube, findMember, leadsToOne, type MetricQuery } from '../../semantic/index.js';
import type { Inquiry } from '../inquiry.js';
import { rootOf } from '../plan-parts.js';
import { countOf } from '../resolver/clause.js';
import type { Step } from '../state.js';
import { compiled } from '../steps/resolve.js';
import type { Narrowing } from './itinerary.js';

const NEEDS_PLAN: Problem = {
  code: 'cannot-compile',
  cause:
    'This is about what an earlier step found. Findings go only into queries that are compiled from your definitions, and these words need a model to write SQL.',
  remedy: 'Ask it as a question of its own, and name what was found.',
};

/** A follow-up keeps to what the step before it kept to. */
export function narrowingOf({ context, earlier }: Inquiry): Narrowing | undefined {
  return context.narrowing ?? earlier?.narrowing;
}

/** For the step in which a model writes SQL, which could honour findings only by being told them. */
export function unnarrowed(step: Step): Step {
  return (inquiry, state) =>
    narrowingOf(inquiry) ? inquiry.finish(problemAnswer(NEEDS_PLAN)) : step(inquiry, state);
}

/** Adds an earlier step's findings to the plan that runs. Pins and prompts get the plan without them. */
export function narrowed(step: Step): Step {
  return async (inquiry, state) => {
    const found = narrowingOf(inquiry);
    if (!found) return step(inquiry, state);
    const plain = state.candidate;
    if (!plain.plan) return inquiry.finish(problemAnswer(NEEDS_PLAN));
    const narrowing = applicable(found, plain.plan, inquiry);
    const plan = narrow(
      plain.plan,
      narrowing,
      plain.analysis !== undefined || countsThem(plain.plan, narrowing, inquiry),
    );
    const { sql, columns } = (!plain.analysis && compiled(inquiry, plan, {})?.candidate) || plain;
    if (!plain.analysis && sql === plain.sql && inquiry.obstacle)
      return inquiry.finish(problemAnswer(inquiry.obstacle));
    const admission = plain.analysis ? undefined : await inquiry.context.database.admit(plain.sql);
    if (admission?.admitted) inquiry.queries.set(plain.sql, admission.query);
    inquiry.narrowed = {
      narrowing,
      plain: { plan: plain.plan, ...(admission?.admitted && { sql: plain.sql }) },
    };
    const candidate = { ...plain, plan, sql, columns };
    return { candidate, ...(await step(inquiry, { ...state, candidate })) };
  };
}

/** What a follow-up names replaces what was found. */
function applicable(found: Narrowing, plan: MetricQuery, inquiry: Inquiry): Narrowing {
  const { earlier, grounding, context } = inquiry;
  const { model } = context.knowledge;
  const cubeOf = (path: string) => findMember(model, path)?.cube ?? '';
  const renamed = earlier ? mentionsOf(grounding, 'value').map(({ dimension }) => dimension) : [];
  const isReplaced = (path: string) =>
    renamed.some((it) => it.path === path || (it.cube === cubeOf(path) && isKey(path)));
  const isKey = (path: string) => {
    const member = findMember(model, path);
    return member?.kind === 'dimension' && member.primaryKey;
  };
  const root = rootOf(plan, model);
  const filters = found.filters.filter(({ member }) => {
    if (isReplaced(member)) return false;
    if (!found.optional || leadsToOne(model, root, cubeOf(member))) return true;
    const title = findMember(model, member)?.title.toLowerCase() ?? member;
    inquiry.notice(
      `These rows have no ${title}, so that part of the finding does not narrow them.`,
    );
    return false;
  });
  const isRedated = earlier && mentionsOf(grounding, 'period').length > 0;
  const each = found.each?.dimensions.some(isReplaced) ? undefined : found.each;
  return { ...found, filters, each, periods: isRedated ? [] : found.periods };
}

/** "How many of them?" is one number. */
function countsThem({ measures }: MetricQuery, { each }: Narrowing, { context }: Inquiry): boolean {
  const { model } = context.knowledge;
  const cube = findCube(model, findMember(model, each?.dimensions[0] ?? '')?.cube ?? '');
  const isKeyed = each?.keys.length !== 0 || cube?.labelDimension === each.dimensions[0];
  return (
    !!cube && isKeyed && measures.every(({ member }) => member === countOf(cube).quantity.member)
  );
}

function narrow(
  plan: MetricQuery,
  { filters, periods, each }: Narrowing,
  isWhole: boolean,
): MetricQuery {
  // "Their revenue" is each one's, which also gives the total at a glance.
  const isApiece = each && !isWhole && plan.dimensions.length === 0;
  return {
    ...plan,
    filters: [...(plan.filters ?? []), ...filters],
    ...(periods.length > 0 && { periods: [...(plan.periods ?? []), ...periods] }),
    ...(isApiece && { dimensions: each.dimensions.map((member) => ({ member })), keys: each.keys }),
  };
}

import { stepBack } from '../../../grounding/index.js';
import type { MetricQuery } from '../../../semantic/index.js';
import { checkCoverage } from '../../period-coverage.js';
import { dimensionAt } from '../../resolver/draft.js';
import type { Desk } from '../analysis.js';
import { decline } from '../declined.js';

/** Declines a period that is outside the data, and notes one that is incomplete. */
export async function noteCoverage(plan: MetricQuery, desk: Desk): Promise<void> {
  const [period] = plan.periods ?? [];
  const grouping = plan.dimensions.find(({ grain }) => grain);
  const time = dimensionAt(desk.context.knowledge.model, (period ?? grouping)?.member);
  if (!time) return;
  const range = period && { ...period, phrase: '' };
  const [change] = plan.calculations ?? [];
  const compared =
    range && change?.kind === 'previous' ? stepBack(range, change.offset) : undefined;
  const asked = { range, compared, grain: grouping?.grain };
  const { problem, notices } = await checkCoverage(time, asked, desk.context);
  if (problem) decline('not-in-data', problem.cause, problem.remedy);
  for (const notice of notices) desk.notice(notice);
}

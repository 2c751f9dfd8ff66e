import { targetOf, mentionsOf, type Target } from '../../grounding/index.js';
import { compile, type MetricQuery } from '../../semantic/index.js';
import type { Inquiry } from '../inquiry.js';
import { treatmentOf } from '../model-treatment.js';
import { bareKeys } from '../reconcile/bare-keys.js';
import { Comparison } from '../reconcile/comparison.js';
import { passedOverVerbs } from '../reconcile/dropped-qualifiers.js';
import type { Facts } from '../reconcile/facts.js';
import { reconcile } from '../reconcile/reconcile.js';
import { faultsOfShape } from '../reconcile/shape.js';
import { sqlFacts } from '../reconcile/sql-facts.js';
import { rejected, type Step } from '../state.js';

export const reconcileSql: Step = async (inquiry, state) => {
  const { grounding, earlier, context } = inquiry;
  const outline = inquiry.queryOf(state.candidate).outline();
  const before = earlier && (await factsOf(earlier.sql, inquiry));
  const facts = sqlFacts(outline, context.clock.today);
  const prose = inquiry.proseDefinitions;
  const both = new Comparison(grounding, facts, await definitions(inquiry), before, prose);
  const mismatches = [...reconcile(both), ...faultsOfShape(outline, both, context.knowledge)];
  if (!treatmentOf(inquiry.usedModel).isDeliberate && outline.kind === 'select')
    mismatches.push(...bareKeys(outline, both, context.knowledge));
  if (state.candidate.mends) mismatches.push(...passedOverVerbs(both));
  if (mismatches.some(({ firm }) => firm)) return rejected(state, { mismatches });
  return { next: 'approve', doubts: mismatches };
};

async function factsOf(sql: string, { context }: Inquiry): Promise<Facts | undefined> {
  const admission = await context.database.admit(sql);
  return admission.admitted ? sqlFacts(admission.query.outline(), context.clock.today) : undefined;
}

/** What the project's own SQL does for each definition that the question names. */
async function definitions(inquiry: Inquiry): Promise<Map<Target, Facts>> {
  const { knowledge, clock } = inquiry.context;
  const found = new Map<Target, Facts>();
  for (const mention of mentionsOf(inquiry.grounding, 'member', 'value')) {
    const target = targetOf(mention);
    const query = queryFor(target);
    const compilation = query && compile(query, { ...knowledge, calendar: clock.calendar });
    const facts = compilation?.compiled && (await factsOf(compilation.sql, inquiry));
    if (facts)
      found.set(target, {
        ...facts,
        grouped: false,
        aggregates: target.kind === 'measure' ? facts.aggregates : [],
      });
  }
  return found;
}

function queryFor(target: Target): MetricQuery | undefined {
  if (target.inferred || target.kind === 'cube') return undefined;
  if (target.kind === 'measure') return { measures: [{ member: target.path }], dimensions: [] };
  if (target.kind === 'dimension')
    return target.column ? undefined : { measures: [], dimensions: [{ member: target.path }] };
  return {
    measures: [{ member: target.cube, aggregate: 'count' }],
    dimensions: [],
    segments: [target.path],
  };
}

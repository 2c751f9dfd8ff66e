import pluralize from 'pluralize';
import { findCube, inSentence } from '../../../semantic/index.js';
import type { MetricQuery, Pipeline, Source } from '../../../semantic/index.js';
import { dimensionAt } from '../../resolver/draft.js';
import type { Desk } from '../analysis.js';
import { noteCoverage } from './coverage.js';
import { filledSeries, periodsOf, timeOf } from './series.js';
import { within } from './whole-periods.js';

/** The values that a statistic is taken over. */
export interface Points extends Source {
  readonly pipe: Pipeline;
  /** What one point is, such as "store" or "day". */
  readonly noun: string;
  /** As it ran, which is for whole periods only. */
  readonly plan: MetricQuery;
}

function nounOf(title: string): string {
  return pluralize.singular(inSentence(title));
}

/** What one value of a dimension is: a store for the store's name or id, else the dimension itself. */
export function thingAt(member: string, { context: { knowledge } }: Desk): string {
  const dimension = dimensionAt(knowledge.model, member);
  const cube = findCube(knowledge.model, dimension?.cube ?? member);
  const names = !dimension || dimension.primaryKey || cube?.labelDimension === member;
  const title = (names ? cube?.title : dimension.title) ?? member;
  return nounOf(title.replace(/(?<=.) (id|uuid|token|key)$/i, ''));
}

/** A point for each row where the plan lists rows, for each whole period, or else for each group. */
export async function pointsOf(
  plan: MetricQuery,
  as: readonly string[],
  pipe: Pipeline,
  desk: Desk,
  isGrainOpen = false,
): Promise<Points> {
  if (plan.rowsOf ?? !timeOf(plan)) await noteCoverage(plan, desk);
  if (plan.rowsOf) {
    const columns = as.map((name, at) => {
      return [name, { member: plan.dimensions[at]?.member ?? '', double: true }] as const;
    });
    const labels = { ...plan, dimensions: plan.dimensions.slice(as.length) };
    const source = pipe.rows('points', plan.rowsOf, labels, Object.fromEntries(columns));
    return { ...source, pipe, plan, noun: thingAt(plan.rowsOf, desk) };
  }
  const things = plan.dimensions.flatMap(({ member, grain }) => (grain ? [] : member));
  const apart = new Set(
    (plan.keys ?? []).map((key) => dimensionAt(desk.context.knowledge.model, key)?.cube),
  );
  const nouns = things.map((member) => {
    const { cube } = dimensionAt(desk.context.knowledge.model, member) ?? {};
    return thingAt(cube && apart.has(cube) ? cube : member, desk);
  });
  const periods =
    timeOf(plan) && (await periodsOf(plan, desk, { open: isGrainOpen && 'shortest' }));
  const [noun = 'group', ...more] = new Set([...nouns, ...(periods ? [periods.grain] : [])]);
  const source = periods ? filledSeries(pipe, plan, periods, as) : pipe.groups('points', plan, as);
  return {
    ...source,
    pipe,
    plan: periods ? within(plan, periods) : plan,
    noun: more.length > 0 ? `${[noun, ...more].join(' and ')} combination` : noun,
  };
}

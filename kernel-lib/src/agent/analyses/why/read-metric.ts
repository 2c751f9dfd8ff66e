import { mentionsOf, type DateRange } from '../../../grounding/index.js';
import { describeQuery, type MetricQuery, type SemanticModel } from '../../../semantic/index.js';
import { selectsGroups } from '../../plan-parts.js';
import { dimensionAt } from '../../resolver/draft.js';
import type { Wording } from '../analysis.js';
import { askBack } from '../declined.js';
import { withoutPeriod } from './brief.js';
import type { Sentence } from './sentence.js';
import { settingsSchema, type Settings } from './settings.js';

const POINTER = /(?:it|that|this|they|those)(?: happen| happened| happening| so)?|so|happen|the/;

interface Read {
  readonly plan: MetricQuery;
  readonly ranges: readonly DateRange[];
  readonly settings?: Partial<Settings>;
}

/** "Orders" are counted, and a "delay" is averaged. */
export async function readMetric(words: string, wording: Wording): Promise<Read | undefined> {
  const bare = words.replace(/^((the|our|my)\s+)+/i, '');
  for (const lead of ['', 'number of ', 'average ']) {
    const read = await wording.resolve(lead + bare);
    const [measure] = read?.plan.measures ?? [];
    const countsValues =
      lead === 'number of ' &&
      dimensionAt(wording.context.knowledge.model, measure?.member)?.type === 'number';
    if (!read || !measure || countsValues) continue;
    const { limit, measures, calculations = [] } = read.plan;
    const { model } = wording.context.knowledge;
    if (measures.length > 1) {
      askBack(
        'One metric is explained at a time. Which do you mean?',
        measures.map(
          (one) => `why did ${metricName({ measures: [one], dimensions: [] }, model)} change?`,
        ),
      );
    }

    if (limit || selectsGroups(read.plan, model) || calculations.length > 0) {
      askBack(
        'A ranking, a share or a filter on totals cannot be explained. Ask about the metric itself, with the segment by name.',
      );
    }
    return read;
  }
  return undefined;
}

export const metricName = (plan: MetricQuery, model: SemanticModel) =>
  describeQuery(plan, model)[0]?.value.toLowerCase() ?? '';

/** "Why?", "why did it drop?" and "why was it down in the West?" are about the answer before. */
export async function readPointer(sentence: Sentence, wording: Wording): Promise<Read | undefined> {
  const periods = mentionsOf(sentence.grounding, 'period');
  for (const pointer of sentence.find(POINTER)) {
    if (!periods.some(({ from, to }) => from <= pointer.from && pointer.from < to))
      sentence.take(pointer);
  }
  const { latest, context } = wording;
  const [measure] = latest?.plan?.measures ?? [];
  if (!latest?.plan || !measure) return undefined;
  const { calculations = [], filters = [], segments, periods: dates, dimensions } = latest.plan;
  const { model } = context.knowledge;
  const own = { measures: [measure], dimensions: [] };
  const more = sentence.rest()
    ? await readMetric(`${metricName(own, model)} ${sentence.rest()}`, wording)
    : { plan: own, ranges: [] };

  if (!more || selectsGroups(latest.plan, model)) return undefined;
  wording.followUp();
  const said: MetricQuery = more.plan;
  const isDated = more.ranges.length > 0;
  const earlier = isDated
    ? (withoutPeriod(latest.plan, latest.ranges[0], model).plan.filters ?? [])
    : filters;
  const kept = earlier.filter(
    ({ member }) => !said.filters?.some((filter) => filter.member === member),
  );
  const plan = {
    ...{ measures: [measure], segments: [...(segments ?? []), ...(said.segments ?? [])] },
    dimensions: [...said.dimensions, ...(isDated ? [] : dimensions.filter(({ grain }) => grain))],
    filters: [...(said.filters ?? []), ...kept],
    periods: isDated ? said.periods : dates,
  };
  const step = calculations.find((each) => each.kind === 'previous')?.offset;
  const again =
    latest.analysis?.kind === 'why'
      ? settingsSchema.safeParse(latest.analysis.settings).data
      : undefined;
  if (again?.compares === 'segments' && (isDated || kept.length < filters.length)) return undefined;
  return {
    plan,
    ranges: isDated ? more.ranges : latest.ranges,
    settings: again ?? (step && { step }),
  };
}

import { rateOf, type Tally } from '../../taxonomy/shift.js';
import type { Taxonomy, Trend } from '../../taxonomy/taxonomy.js';
import type { keptTaxonomy } from '../changes.js';
import { dayWords, rateWords, segmentsOf, spanWords, whole } from '../words.js';
import { bar, columnChart, list, segmentTable, type Citations } from './marks.js';

export function taxonomyView(
  taxonomy: Taxonomy,
  earlier: ReturnType<typeof keptTaxonomy>,
  citations: Citations,
) {
  const { subject, overall, logged, reclassified, categories, sql } = taxonomy;
  const cites = citations.cite([{ label: 'Failures by day and category', sql }]);
  const highest = Math.max(rateOf(logged) ?? 0, rateOf(overall.recent) ?? 0);
  const side = (label: string, tally: Tally, tone: string) => ({
    ...{ label, rate: rateWords(rateOf(tally)), bar: bar(rateOf(tally), highest, tone) },
    counts: `${whole(tally.hits)} of ${whole(tally.rows)}`,
  });
  const rules = reclassified.map(({ name, rows, as, reason }) => ({
    ...{ name, rows: whole(rows), reason: reason ?? null },
    treatment: as === 'success' ? 'counted as successes' : 'left out of the rate',
  }));
  const title = `Failure rate by day${rules.length > 0 ? ', after reclassifying' : ''}`;
  const series = { title, unit: 'share', points: overall.days, since: overall.change?.since };
  const largest = Math.max(...categories.map(({ share }) => share));
  const lastRate = (name: string) => earlier?.categories.find((each) => each.name === name)?.rate;
  return {
    ...{ subject, cites, recent: spanWords(taxonomy.recent), history: spanWords(taxonomy.earlier) },
    reclassification:
      rules.length > 0
        ? {
            rules,
            sides: [
              side('Before: as logged', logged, 'usual'),
              side('After: real failures', overall.recent, 'accent'),
            ],
          }
        : null,
    chart: columnChart(series, trendOf(overall).tone),
    hasLastRun: Boolean(earlier?.categories.length),
    categories: categories.map((category) => ({
      name: category.name,
      failures: whole(category.recent.hits),
      share: rateWords(category.share),
      bar: bar(category.share, largest, category.change ? trendOf(category).tone : 'usual'),
      usual: rateWords(category.usual),
      lastRun: rateWords(lastRate(category.name) ?? null),
      rate: rateWords(rateOf(category.recent)),
      trend: trendOf(category),
    })),
    moved: list(
      categories.flatMap(({ name, change, explanation, ...trend }) => {
        if (!change || !explanation) return [];
        const { queries, error } = explanation;
        return {
          ...{ name, trend: trendOf({ ...trend, change }), since: dayWords(change.since) },
          window: spanWords(change.window),
          segments: segmentTable({ segments: segmentsOf(explanation), unit: 'share' }),
          isUnknown: error !== undefined,
          cites: citations.cite(
            queries.map(({ label, sql }) => ({ label: `${name}: ${label}`, sql })),
          ),
        };
      }),
    ),
  };
}

function trendOf({ change, usual }: Trend) {
  if (!change) return { tone: 'plain', word: usual === null ? 'No history' : 'Steady' };
  return change.direction === 'rose'
    ? { tone: 'red', word: '▲ Rose' }
    : { tone: 'green', word: '▼ Fell' };
}

import { worstState, type CheckResult, type CheckRun } from '../run.js';
import { TAXONOMY_FILE, UNCLASSIFIED } from '../taxonomy/rules.js';
import { rateOf } from '../taxonomy/shift.js';
import type { Category, Taxonomy } from '../taxonomy/taxonomy.js';
import type { Finding } from './analysis.js';
import { brokenFinding, checkFindings, TIERS } from './check-findings.js';
import { dayWords, rateWords, segmentsOf, spanWords, whole } from './words.js';

const MOST_STANDING = 3;
const NO_RULE = {
  cause: 'No rule of the project describes these failures.',
  fix: `Look at what the rows have in common, and add a category to ${TAXONOMY_FILE}.`,
};

/** Everything worth acting on, each once, the gravest first. `fault` is why there is no taxonomy. */
export function rankFindings(run: CheckRun, taxonomy?: Taxonomy, fault?: string): Finding[] {
  const categories = taxonomy?.categories ?? [];
  const rising = categories.filter(({ change }) => change?.direction === 'rose');
  const standing = categories
    .filter((category) => !rising.includes(category) && category.recent.hits > 0)
    .slice(0, MOST_STANDING);
  const echoes = new Map(
    run.checks.map((check) => [check, taxonomy ? echoedBy(check, rising, taxonomy) : []]),
  );
  const echoing = (category: Category) =>
    run.checks.filter((check) => echoes.get(check)?.includes(category));
  return [
    ...checkFindings({ ...run, checks: run.checks.filter((check) => !echoes.get(check)?.length) }),
    ...(taxonomy
      ? [...rising, ...standing].map((each) => categoryFinding(each, taxonomy, echoing(each)))
      : []),
    ...(fault === undefined ? [] : [brokenFinding('taxonomy', 'Failure taxonomy', fault)]),
  ].sort((a, b) => a.tier - b.tier || (b.impact?.count ?? 0) - (a.impact?.count ?? 0));
}

/**
 * The rises that a failing check only repeats. It reads nothing but what the rules read, and either
 * is the failure rate itself, or its worst groups each overlap a segment behind a rise.
 */
function echoedBy(check: CheckResult, rising: readonly Category[], taxonomy: Taxonomy) {
  const { columns, overall } = taxonomy;
  const { observed } = check;
  const isAboutFailures =
    ['metric', 'sql'].includes(check.kind) &&
    check.state !== 'green' &&
    check.unit === 'share' &&
    check.observed !== null &&
    check.columns.length > 0 &&
    check.columns.every((column) => columns.includes(column));
  if (!isAboutFailures) return [];
  if (!check.segments)
    return Math.abs((observed ?? NaN) - (rateOf(overall.recent) ?? NaN)) < 1e-9 ? rising : [];
  const matches = check.segments
    .filter(({ state }) => state === check.state)
    .map(({ label }) => {
      const own = label.split(', ');
      const isWithin = (some: readonly string[], all: readonly string[]) =>
        some.every((trait) => all.includes(trait));
      return rising.filter(({ explanation }) =>
        explanation?.segments.some(({ traits }) => isWithin(own, traits) || isWithin(traits, own)),
      );
    });
  return matches.every(({ length }) => length > 0) ? matches.flat() : [];
}

function categoryFinding(category: Category, taxonomy: Taxonomy, echoes: CheckResult[]): Finding {
  const { name, recent, usual, share, days, explanation } = category;
  const { cause, fix, search } = name === UNCLASSIFIED ? { ...category, ...NO_RULE } : category;
  const rise = category.change?.direction === 'rose' ? category.change : undefined;
  const title = name === UNCLASSIFIED ? 'Unclassified failures' : name;
  const common = { id: `category ${name}`, unit: 'share', cause, fix, search };
  const counts = { label: 'Failures by day and category', sql: taxonomy.sql };
  const size = `${whole(recent.hits)} of ${whole(recent.rows)} ${taxonomy.subject}, ${spanWords(taxonomy.recent)}: ${rateWords(share)} of all failures.`;
  if (!rise) {
    return {
      ...{ ...common, title, state: 'green', tier: TIERS.standing, statement: size },
      ...{ evidence: [], segments: [], queries: [counts] },
      impact: { count: recent.hits, words: 'failures' },
    };
  }
  const { tally, since, window } = rise;
  const segments = segmentsOf(explanation);
  const [top] = segments;
  const rates = (now: number | null, then: number | null) =>
    `${rateWords(now)}, up from ${rateWords(then)}`;
  const overall = rates(rateOf(tally), usual);
  const there = top && !top.isMix && top.before !== null && rates(top.after, top.before);
  const isEverywhere = segments.length === 0 && explanation?.error === undefined;
  const state = worstState(['amber', ...echoes.map((check) => check.state)]);
  return {
    ...{ ...common, segments, state, tier: state === 'red' ? TIERS.rising : TIERS.risingAmber },
    title: `${title} rose`,
    place: top?.label,
    brief: `${there ? `The rate there is ${there}` : `The rate is ${overall}`}, since about ${dayWords(since)}.`,
    statement: `It began about ${dayWords(since)}. The rate among all ${taxonomy.subject}, ${spanWords(window)}, is ${overall}.${there ? ` In this segment it is ${there}.` : ''}`,
    impact: { count: tally.hits - (usual ?? 0) * tally.rows, words: 'extra failures' },
    evidence: [
      size,
      ...(isEverywhere ? ['No segment stands out from the rest.'] : []),
      ...echoes.map((check) => `The check “${check.title}” is ${check.state}: ${check.finding}`),
    ],
    series: {
      title: `${title}, as a share of each day's ${taxonomy.subject}`,
      unit: 'share',
      points: days,
      since,
    },
    queries: [
      counts,
      ...(explanation?.queries ?? []).map(({ label, sql }) => ({
        label: `${title}: ${label}`,
        sql,
      })),
      ...echoes.flatMap(({ title: label, sql }) => (sql === null ? [] : [{ label, sql }])),
    ],
  };
}

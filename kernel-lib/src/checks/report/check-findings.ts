import { addDays, titleOf } from '../../semantic/index.js';
import {
  ABOUT_WHOLE_TABLES,
  type CheckResult,
  type CheckRun,
  type StatementResult,
} from '../run.js';
import type { Finding } from './analysis.js';
import { rootCauses } from './root-causes.js';
import { USUAL_CAUSES } from './usual-causes.js';
import { figure, placeWords, spanWords } from './words.js';

/** Faults that put every other figure in doubt come first. */
export const TIERS = {
  foundation: 0,
  rising: 1,
  red: 2,
  risingAmber: 3,
  amber: 4,
  standing: 5,
} as const;

export function checkFindings({ checks, statements }: Pick<CheckRun, 'checks' | 'statements'>) {
  return [
    ...[...rootCauses(checks)].map(([check, followers]) => checkFinding(check, followers)),
    ...statements.filter(({ error }) => error !== undefined).map(brokenStatement),
  ];
}

function checkFinding(check: CheckResult, followers: readonly CheckResult[]): Finding {
  const { id, title, state, kind, unit, segments = [], history, error, subject } = check;
  const isFoundation = error !== undefined || ABOUT_WHOLE_TABLES.includes(kind);
  // A check that could not be judged is not green, but what its author says of a failure is not so.
  const isJudged = error === undefined && !check.undecided;
  // A schema check reads only the catalog, and so breaks only for want of its table.
  const isGone = kind === 'schema' && error !== undefined;
  const unjudged = isGone ? 'gone' : error === undefined ? 'undecided' : 'broken';
  const [cause, fix] = USUAL_CAUSES[isJudged ? kind : unjudged];
  const place = segments[0] && placeWords(segments[0].label);
  return {
    ...{ id: `check ${id}`, state, unit, place },
    title: isJudged || isGone ? faultTitle(check) : `Not checked: ${title}`,
    statement: isGone
      ? `Its ${followers.length > 0 ? `${followers.length + 1} checks` : 'check'} could not run.`
      : check.finding,
    brief: briefOf(check),
    tier: state !== 'red' ? TIERS.amber : isFoundation ? TIERS.foundation : TIERS.red,
    impact: isJudged ? impactOf(check) : undefined,
    evidence: [
      `The check “${title}” is ${state}. It expects ${check.expectation}.`,
      ...followers.map((other) => `The check “${other.title}” is ${other.state}: ${other.finding}`),
    ],
    segments: segments.map(({ label, usual = null, observed, rows }) => ({
      ...{ label: placeWords(label), rows },
      ...{ before: usual, after: observed },
    })),
    series: history && {
      title: `${subject ?? title}${place ? ` for ${place}` : ''}, against earlier periods`,
      ...{ unit, points: history, since: history.at(-1)?.day },
    },
    cause: (isJudged ? check.cause : undefined) ?? cause,
    fix: (isJudged ? check.fix : undefined) ?? fix,
    isGeneral: !isJudged || check.cause === undefined,
    queries: [check, ...followers].flatMap(({ title: label, sql }) =>
      sql === null ? [] : { label, sql },
    ),
  };
}

/** A check's own title often says what should be so, which as a finding would say the opposite. */
function faultTitle(check: CheckResult) {
  const { kind, title, table, columns, subject, observed, usual, rowsExamined, window } = check;
  const rows = table ?? 'the data';
  const [only] = columns.length === 1 ? columns : [];
  const values = only === undefined ? 'values' : only.replaceAll('_', ' ');
  const way =
    usual === undefined || observed === null ? undefined : observed > usual ? 'rose' : 'fell';
  return {
    volume:
      rowsExamined === 0
        ? `No rows in ${rows}${window ? ` for ${spanWords({ from: window.from, before: addDays(window.to, 1) })}` : ''}`
        : `Rows in ${rows} ${way ?? 'are too few or too many'}`,
    freshness: `No recent rows in ${rows}`,
    nulls: `Missing ${values} in ${rows}`,
    duplicates: `Duplicates in ${rows}`,
    accepted_values: `Unexpected ${values} in ${rows}`,
    range: `${titleOf(values)} out of range in ${rows}`,
    references: `Unmatched ${values} in ${rows}`,
    schema: check.error ? `The table ${rows} is missing` : `The columns of ${rows} changed`,
    metric: `${subject ?? title} ${way ?? 'is off target'}`,
    sql: `Check failed: ${title}`,
  }[kind];
}

/** The finding's own sentence would name the segment a second time. */
function briefOf({ segments: [worst, ...others] = [], unit, rowsFailing }: CheckResult) {
  if (!worst) return undefined;
  const of = unit === 'share' && rowsFailing !== null ? ' of its rows' : '';
  const usual = worst.usual === undefined ? '' : `, against a usual ${figure(worst.usual, unit)}`;
  const more = others.length > 0 ? ' Other segments fail too.' : '';
  const fail = unit === 'rows' && rowsFailing !== null ? ' failing' : '';
  return `${figure(worst.observed, unit)}${of}${fail}${usual}.${more}`;
}

function impactOf({ kind, rowsFailing, rowsExamined, segments, usual, observed }: CheckResult) {
  if (kind === 'volume' && usual !== undefined && observed !== null) {
    const words = `rows ${observed < usual ? 'fewer' : 'more'}`;
    return { count: Math.abs(observed - usual), words };
  }
  if (rowsFailing) return { count: rowsFailing, words: 'failing rows' };
  const count = segments ? segments.reduce((sum, { rows }) => sum + rows, 0) : rowsExamined;
  return kind === 'metric' && count ? { count, words: 'rows concerned' } : undefined;
}

function brokenStatement({ id, title, error = '', sql }: StatementResult): Finding {
  return {
    ...brokenFinding(`statement ${id}`, title, error),
    ...{ state: 'red', queries: [{ label: title, sql }] },
  };
}

export function brokenFinding(id: string, title: string, error: string): Finding {
  const [cause, fix] = USUAL_CAUSES.broken;
  return {
    ...{ id, title, cause, fix, state: 'amber', tier: TIERS.foundation, isGeneral: true },
    ...{ unit: '', evidence: [], segments: [], queries: [] },
    statement: `It could not run. ${error}`,
  };
}

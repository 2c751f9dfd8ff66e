import type { AskbookError } from '../protocol/index.js';
import { addDays } from '../semantic/index.js';
import { countsFailures, type Check } from './define/check.js';
import { describeCheck } from './describe-check.js';
import { findingOf, shortfallOf } from './finding.js';
import { grade, unitOf, type Grade } from './grade.js';
import type { Measurement } from './measure/measurement.js';
import { CHECK_STATES, worstState, type CheckResult } from './run.js';

const MOST_SEGMENTS = 20;

export function judge(check: Check, measurement: Measurement): CheckResult {
  const { table, columns, sql, windows, series, subject, sensitive } = measurement;
  const { kind } = check.written;
  const rank = ({ state }: Grade) => CHECK_STATES.indexOf(state);
  const grades = series
    .flatMap((one) => grade(check, measurement, one) ?? [])
    .sort(
      (a, b) =>
        rank(b) - rank(a) ||
        b.distance - a.distance ||
        (a.label ?? '').localeCompare(b.label ?? ''),
    );
  const [worst] = grades;
  const failing = grades.filter(({ state }) => state !== 'green');
  const total = (key: 'rows' | 'value') =>
    series.reduce((sum, { points }) => sum + (points[0]?.[key] ?? 0), 0);
  const rowsExamined = total('rows');
  const unit = unitOf(check, measurement);

  const shortfall = shortfallOf(check, grades, rowsExamined);
  const isGone = rowsExamined === 0 && (kind === 'volume' || kind === 'freshness');
  const floor = shortfall === undefined ? 'green' : isGone && check.limits.red ? 'red' : 'amber';
  const found =
    worst && rowsExamined > 0 && findingOf(check, measurement, unit, worst, failing.length);
  const lastDay = (at: number) => addDays(windows[at]?.before ?? '', -1);
  return {
    ...describeCheck(check, subject),
    ...(subject !== undefined && { subject }),
    ...{ table, columns, unit, sql, rowsExamined },
    state: worstState([floor, worst?.state ?? 'green']),
    observed: worst?.observed ?? null,
    finding: [found, shortfall].filter(Boolean).join(' '),
    rowsFailing: countsFailures(kind) ? total('value') : null,
    ...(worst?.usual !== undefined && { usual: worst.usual }),
    ...(windows[0] && { window: { from: windows[0].from, to: lastDay(0) } }),
    ...(check.by.length > 0 && {
      segments: failing
        .slice(0, MOST_SEGMENTS)
        .map(({ label = '', state, observed, usual, point }) => ({
          ...{ label, state, observed, rows: point.rows },
          ...(usual !== undefined && { usual }),
        })),
    }),
    ...(worst &&
      check.history > 0 && {
        history: worst.values.map((value, at) => ({ day: lastDay(at), value })).reverse(),
      }),
    ...(floor === 'amber' && failing.length === 0 && { undecided: true }),
    ...(worst?.isSettled && { settled: true }),
    ...(sensitive && { sensitive }),
  };
}

export function brokenCheck(check: Check, fault: AskbookError): CheckResult {
  const { written } = check;
  return {
    ...describeCheck(check),
    table: check.table ?? null,
    columns: check.columns,
    state: 'red',
    observed: null,
    unit: 'rows',
    finding: `It could not run. ${fault.message}`,
    rowsExamined: null,
    rowsFailing: null,
    sql: (written.kind === 'sql' ? written.sql : undefined) ?? null,
    error: fault.message,
    // An engine's message may quote the value that it choked on.
    ...(fault.problem.code === 'sql-error' && { sensitive: true }),
  };
}

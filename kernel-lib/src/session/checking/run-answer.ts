import { CHECK_STATES, formatObserved, STATE_MARKS } from '../../checks/index.js';
import type { CheckResult, CheckRun, StatementResult } from '../../checks/index.js';
import { createAnswer, truncationNotices } from '../../protocol/index.js';
import type { Answer, AnswerStep } from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import { listing } from '../listing.js';

/** All the checks in a list, the worst first. One that was asked for alone is shown in full. */
export function runAnswer(run: CheckRun, whole?: { readonly earlier?: CheckRun }): Answer {
  const { checks, statements, scope, state } = run;
  const faults = statements.flatMap(({ title, error }) =>
    error === undefined ? [] : `${title} could not run. ${error}`,
  );
  const common = { verdict: state, notices: [...faults, ...scope], routineNotices: scope };
  const [[check], [statement]] = [checks, statements];
  const isLone = !whole && checks.length + statements.length === 1;
  if (isLone && check) return createAnswer({ ...common, ...loneCheck(check) });
  if (isLone && statement) {
    const { columns, rows, truncated, sql, trust, title, description = title } = statement;
    const notices = [...common.notices, ...truncationNotices(statement)];
    return createAnswer({
      ...common,
      columns,
      rows,
      truncated,
      sql,
      trust,
      notices,
      text: description,
    });
  }
  const worstFirst = CHECK_STATES.toReversed().map((each) => ({
    state: each,
    found: checks.filter((one) => one.state === each),
  }));
  const tally = worstFirst.flatMap(({ state: each, found }) =>
    found.length > 0 ? `${found.length} ${each}` : [],
  );
  const rows = worstFirst
    .flatMap(({ found }) => found)
    .map((one) => {
      const before = whole?.earlier?.checks.find(({ id }) => id === one.id)?.state ?? one.state;
      const was = before === one.state ? '' : before;
      return {
        state: STATE_MARKS[one.state],
        was,
        check: one.id,
        found: one.finding,
        expected: one.state === 'green' ? '' : one.expectation,
      };
    });
  return createAnswer({
    ...common,
    ...listing(rows),
    text:
      checks.length > 0
        ? `${STATE_MARKS[state]}: of ${counted(checks.length, 'check')} on ${run.day}, ${tally.join(', ')}.`
        : `${counted(statements.length, 'statement')}.`,
    ...(statements.length > 0 && { steps: statements.map(stepOf) }),
  });
}

function loneCheck(check: CheckResult): Partial<Answer> {
  const { state, title, finding, expectation, cause, fix, segments = [], unit, sql } = check;
  const advice = state === 'green' ? {} : { 'Likely cause': cause, Fix: fix };
  return {
    ...listing(
      segments.map((segment) => ({
        state: STATE_MARKS[segment.state],
        group: segment.label,
        found: formatObserved(segment.observed, unit),
        usual: segment.usual === undefined ? '' : formatObserved(segment.usual, unit),
        rows: segment.rows,
      })),
    ),
    text: `${STATE_MARKS[state]}: ${title}. ${finding}`,
    reading: Object.entries({ Expected: expectation, ...advice }).flatMap(([label, value]) =>
      value === undefined ? [] : { label, value },
    ),
    sql,
    trust: sql === null ? null : 'curated',
  };
}

function stepOf(statement: StatementResult): AnswerStep {
  const { title, columns, rows, truncated, sql, trust, description, error } = statement;
  const text = error ?? description;
  return { label: title, columns, rows, truncated, sql, trust, rowCount: rows.length, text };
}

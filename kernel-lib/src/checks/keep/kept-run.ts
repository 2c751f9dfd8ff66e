import { z } from 'zod';
import { CHECK_KINDS, CHECK_STATES } from '../run.js';
import type { CheckResult, CheckRun, StatementResult } from '../run.js';

const MOST_KEPT_ROWS = 200;
const UNKEPT_ERROR = 'The database raised an error, which is not kept as it may quote a value.';

/** The run as it may be stored: bounded, and with nothing that could be a personal value. */
export function forKeeping(run: CheckRun): CheckRun {
  return {
    ...run,
    checks: run.checks.map(keptCheck),
    statements: run.statements.map(keptStatement),
  };
}

function keptCheck(check: CheckResult): CheckResult {
  if (!check.sensitive) return check;
  if (check.error !== undefined)
    return { ...check, error: UNKEPT_ERROR, finding: `It could not run. ${UNKEPT_ERROR}` };
  const finding = 'Its value is made from a personal column, and is not kept.';
  const unkept = { usual: undefined, segments: undefined, history: undefined };
  return { ...check, ...unkept, observed: null, finding };
}

function keptStatement(statement: StatementResult): StatementResult {
  const { rows, sensitive, error, truncated } = statement;
  if (sensitive)
    return { ...statement, rows: [], ...(error ? { error: UNKEPT_ERROR } : { withheld: true }) };
  const isCut = rows.length > MOST_KEPT_ROWS;
  return { ...statement, rows: rows.slice(0, MOST_KEPT_ROWS), truncated: truncated || isCut };
}

const state = z.enum(CHECK_STATES);
const figure = z.number().nullable();
// Loose, so that a run with fields from a later release still opens.
const runSchema = z.looseObject({
  version: z.literal(1),
  id: z.string(),
  day: z.iso.date(),
  startedAt: z.string(),
  data: z.looseObject({ id: z.string(), label: z.string() }),
  scope: z.array(z.string()),
  state,
  checks: z.array(
    z.looseObject({
      ...{ id: z.string(), title: z.string(), kind: z.enum(CHECK_KINDS), state },
      ...{ table: z.string().nullable(), columns: z.array(z.string()), finding: z.string() },
      ...{ observed: figure, unit: z.string(), rowsExamined: figure, rowsFailing: figure },
    }),
  ),
  statements: z.array(
    z.looseObject({
      id: z.string(),
      columns: z.array(z.looseObject({ name: z.string(), type: z.string() })),
      rows: z.array(z.array(z.unknown())),
    }),
  ),
});

export function isRun(stored: unknown): stored is CheckRun {
  return runSchema.safeParse(stored).success;
}

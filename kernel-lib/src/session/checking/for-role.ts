import type { Check, CheckResult, CheckRun, CheckSet } from '../../checks/index.js';
import type { Principal } from '../../identity/index.js';
import { counted } from '../../semantic/index.js';

/** A least number of rows is set for all of a table, and says nothing of one role's part of it. */
export function checksForRole(set: CheckSet, { grants, role }: Principal) {
  const bare = (table = '') => table.split('.').at(-1)?.toLowerCase();
  const filtered = grants.rows?.filter(({ tests }) => tests.length > 0) ?? [];
  const countsAll = ({ written, table, limits: { amber, red } }: Check) =>
    written.kind === 'volume' &&
    [amber, red].some((limit) => (limit?.below?.value ?? 0) > 1) &&
    filtered.some((rule) => bare(rule.table.name) === bare(table));
  const checks = set.checks.filter((check) => !countsAll(check));
  const left = set.checks.length - checks.length;
  // A run of nothing would be green.
  if (left === 0 || checks.length === 0) return { set, notes: [] };
  const note = `Left out for the role ${role}: ${counted(left, 'check')} of a whole table's size.`;
  return { set: { ...set, checks }, notes: [note] };
}

/** What could not run may name a table or column that is hidden, so it is only counted. */
export function resultsForRole(run: CheckRun, { grants, role }: Principal): CheckRun {
  const { tables, members, hiddenColumns, hiddenMembers, aggregates } = grants;
  const hidden = hiddenColumns.length + hiddenMembers.length;
  if (tables === 'all' && members === 'all' && hidden === 0 && !aggregates) return run;
  const checks = run.checks.filter(
    ({ error, kind, state }) => error === undefined && (kind !== 'schema' || state !== 'red'),
  );
  const statements = run.statements.filter(({ error }) => error === undefined);
  const left = run.checks.length + run.statements.length - checks.length - statements.length;
  if (left === 0) return run;
  const error = `The role ${role} may not read what they need, or it is gone. The project's owner can tell which.`;
  const rest: CheckResult = {
    ...{ id: 'not_for_this_role', kind: 'sql', state: 'red', table: null, columns: [] },
    ...{ observed: null, unit: 'rows', rowsExamined: null, rowsFailing: null, sql: null, error },
    title: `${left} of the project's checks and statements`,
    expectation: 'that each can run',
    finding: `${left} could not run. ${error}`,
  };
  return { ...run, checks: [...checks, rest], statements };
}

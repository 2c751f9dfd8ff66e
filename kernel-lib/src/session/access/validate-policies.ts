import { oneOf, resolveGrants } from '../../guard/index.js';
import type { Principal } from '../../identity/index.js';
import { AskbookError, sqlName, sqlTableName } from '../../protocol/index.js';
import type { SemanticModel } from '../../semantic/index.js';
import type { Connection } from '../data/connection.js';
import type { OperationRun } from '../operation.js';
import type { Workspace } from '../workspace.js';
import { Access } from './access.js';
import { memberGaps } from './granted-model.js';
import { commonSubject } from './role-subject.js';

interface Failure {
  readonly location?: { readonly file: string; readonly line: number } | undefined;
  readonly what: string;
  readonly problem: string;
}

const GROUPS = ['query', 'browse', 'configure'];

/** Holds every role's rules against the data and the model. */
export async function validatePolicies(
  workspace: Workspace,
  model: SemanticModel,
  run: OperationRun,
) {
  const [policies, connection] = [await workspace.policies(), await workspace.connection(run)];
  const catalog = await connection.catalog();
  const known = [...GROUPS, ...(run.operationNames ?? [])];
  const failures: Failure[] = [];
  const notices = new Set<string>();
  for (const role of policies.roles.values()) {
    const what = `role ${role.name}`;
    const grants = role.grants({});
    const { gaps, shortfalls } = resolveGrants(grants, catalog);
    const unknown = (role.operations === 'all' ? [] : role.operations)
      .filter(({ name }) => !known.includes(name))
      .map(({ name, place }) => ({ place, cause: `There is no operation ${name}.` }));
    const all = [...gaps, ...memberGaps(grants, [model]), ...unknown];
    failures.push(...all.map(({ place, cause }) => ({ location: place, what, problem: cause })));
    for (const why of shortfalls) notices.add(`The role ${role.name} cannot read a table: ${why}.`);
    if (all.length > 0 || !role.isLimited) continue;

    for (const principal of policies.audiences().filter((one) => one.role === role.name)) {
      try {
        for (const notice of await tryView(principal, connection, run)) notices.add(notice);
      } catch (error) {
        if (!(error instanceof AskbookError) || run.signal?.aborted) throw error;
        failures.push({ location: role.place, what, problem: error.problem.cause });
        break;
      }
    }
  }
  return { failures, notices: [...notices] };
}

/** Reads each limited table as the principal, and says which of their values match no row. */
async function tryView(principal: Principal, stored: Connection, run: OperationRun) {
  const access = new Access(principal, true);
  const connection = access.commonView(await access.confine(stored));
  await commonSubject(connection, principal).knowledge(run);
  const [visible, catalog] = [await connection.catalog(), await stored.catalog()];
  const notices: string[] = [];
  for (const [table, { tests, masks }] of resolveGrants(principal.grants, catalog).readable) {
    if (tests.length + masks.size === 0) continue;
    await connection.query(`SELECT * FROM ${sqlTableName(table, visible)} LIMIT 1`, run);
    for (const test of tests)
      for (const value of 'values' in test ? test.values : []) {
        const where = oneOf(sqlName(test.column.name, catalog), [value], {
          column: test.column,
          catalog,
        });
        const sql = `SELECT 1 FROM ${sqlTableName(table, catalog)} WHERE ${where} LIMIT 1`;
        if ((await stored.query(sql, run)).rows.length === 0)
          notices.push(`${principal.user} is given ${where}, which no row of ${table.name} has.`);
      }
  }
  return notices;
}

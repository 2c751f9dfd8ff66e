import type { Engine } from './engine.js';
import type { GuardedQuery, GuardRequest } from './guard.js';
import { resolveOutline, type Resolution } from './outline/resolve-outline.js';
import { allowFunctions } from './passes/allow-functions.js';
import { allowNodes } from './passes/allow-nodes.js';
import { applyRole } from './passes/apply-role.js';
import { applyScope } from './passes/apply-scope.js';
import { capRows } from './passes/cap-rows.js';
import { checkParameters } from './passes/check-parameters.js';
import { inlineResults } from './passes/inline-results.js';
import { keepGrouping } from './passes/keep-grouping.js';
import { limitSize, withinStack } from './passes/limit-size.js';
import { readCommand } from './passes/read-command.js';
import { readQuery } from './passes/read-query.js';
import { refuseOutsideScope } from './passes/refuse-outside-scope.js';
import { replaceTables } from './passes/replace-tables.js';
import { resolveTables } from './passes/resolve-tables.js';
import { stateCaveats } from './passes/state-caveats.js';
import { verifyRewrite } from './passes/verify-rewrite.js';
import { splice } from './text/splice.js';
import { writeParameters } from './text/write-parameters.js';

/** Every pass, in order. A pass refuses by throwing an `AskbookError`. */
export async function admit(request: GuardRequest, engine: Engine): Promise<GuardedQuery> {
  const { catalog, policy } = request;

  const command = readCommand(limitSize(request.sql), catalog, engine);
  const given = request.parameters ?? [];
  const { statement, parameters } = await readQuery(command, given, catalog, engine);
  allowNodes(statement, engine);
  const tables = resolveTables(statement, catalog);
  allowFunctions(statement, tables, catalog, engine.functions);
  checkParameters(statement, parameters);

  let resolution: Resolution | undefined;
  const resolve = () =>
    (resolution ??= withinStack(() =>
      resolveOutline(engine.draft(statement.tree), { tables, parameters, catalog }),
    ));

  const scoped = applyScope(tables, catalog, policy.scope);
  const scope = applyRole(tables, catalog, scoped, command.explain !== '');
  refuseOutsideScope(scope.confinements, resolve);
  const inline = inlineResults(tables, parameters, catalog, engine);
  const replaced = await replaceTables(statement, tables, scope.views, catalog, engine);
  const inlined = await replaceTables(statement, tables, inline.views, catalog, engine);
  const regrouped = keepGrouping(statement, scope.views, resolve, catalog, engine);
  const capped = capRows(statement, parameters, policy.rowCap + 1, engine);
  const text = await verifyRewrite(statement, [replaced, inlined, regrouped, capped], engine);

  // A reader knows a notebook variable by its name, not by the subquery that carries its rows.
  const shown = splice(statement.sql, [...replaced.edits, ...regrouped.edits, ...capped.edits]);
  const query: Omit<GuardedQuery, symbol> = {
    dialect: catalog.dialect,
    purpose: command.explain ? 'plan' : 'rows',
    text: command.explain + text,
    parameters: inline.parameters,
    displaySql: command.explain + writeParameters(shown, parameters, catalog.dialect),
    writtenSql: command.explain + writeParameters(statement.sql, parameters, catalog.dialect),
    rowCap: policy.rowCap,
    timeoutMs: policy.timeoutMs,
    tables: [...new Set(tables.values())],
    scopeNotices: scope.notices,
    notices: [...scope.notices, ...stateCaveats(tables.values(), catalog, resolve)],
    outline: () => resolve().outline,
  };
  return Object.freeze(query) as GuardedQuery;
}

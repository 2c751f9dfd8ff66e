import { quoteText, sqlName, type Catalog, type CatalogTable } from '../../protocol/index.js';
import type { ResolvedTables } from '../engine.js';
import type { ScopeRule } from '../guard.js';
import type { TableView } from '../rewrite.js';
import { confinementsOf, describeRule, isIdle, type Confinement } from '../scope/confinement.js';

export interface AppliedScope {
  readonly confinements: readonly Confinement[];
  readonly views: ReadonlyMap<CatalogTable, TableView>;
  readonly notices: readonly string[];
}

/** Gives each scoped table a filtered view. The scope is no secret, so indexes may serve it. */
export function applyScope(
  tables: ResolvedTables,
  catalog: Catalog,
  rules: readonly ScopeRule[],
): AppliedScope {
  const confinements: Confinement[] = [];
  const views = new Map<CatalogTable, TableView>();
  for (const table of new Set(tables.values())) {
    const own = confinementsOf(table, rules, catalog);
    if (own.length === 0) continue;
    confinements.push(...own);
    const filter = own.map((confinement) => condition(confinement, catalog)).join(' AND ');
    views.set(table, (written) => `SELECT * FROM ${written} WHERE ${filter}`);
  }

  const notices = rules.flatMap((rule) => {
    const names = confinements.filter((it) => it.rule === rule).map(({ table }) => table.name);
    if (names.length > 0)
      return `Scope: only rows of ${names.join(', ')} where ${describeRule(rule)}.`;
    // A misspelt rule must not pass for one that is at work.
    return tables.size > 0 && isIdle(rule, catalog)
      ? `The scope (${describeRule(rule)}) matches no table of this source, so it was not applied.`
      : [];
  });
  return { confinements, views, notices };
}

function condition({ column, rule }: Confinement, catalog: Catalog): string {
  const name = sqlName(column.name, catalog);
  const values = rule.values.map(quoteText).join(', ');
  if (rule.values.length === 0) return 'FALSE';
  return rule.values.length === 1 ? `${name} = ${values}` : `${name} IN (${values})`;
}

import {
  AskbookError,
  columnNamed,
  quoteText,
  tablesNamed,
  type Catalog,
  type CatalogColumn,
  type CatalogTable,
  type TableName,
} from '../../protocol/index.js';
import type { ScopeRule } from '../guard.js';

/** One rule, as it bears on one table. */
export interface Confinement {
  readonly rule: ScopeRule;
  readonly table: CatalogTable;
  readonly column: CatalogColumn;
  /** Set when the rule is a role's, and not the project's. */
  readonly role?: string;
}

/** Throws if a rule covers the table's rows but the table gives no way to filter them. */
export function confinementsOf(
  table: CatalogTable,
  rules: readonly ScopeRule[],
  catalog: Catalog,
): Confinement[] {
  // A bound result came from a query that was scoped already, and may have reworked the column.
  if (table.kind === 'result') return [];
  return rules.flatMap((rule) => {
    const covered = coveredSource(table, rule, catalog, new Set());
    if (!covered) return [];
    const column = columnNamed(rule.column, table);
    if (column) return { rule, table, column };
    if (covered === table) {
      throw new AskbookError(
        'bad-project',
        `The scope names the table ${table.name}, which has no column ${rule.column}.`,
        'Correct the scope in askbook.yaml.',
      );
    }
    throw new AskbookError(
      'outside-scope',
      `${table.name} shows rows of ${covered.name} but has no column ${rule.column}, so it cannot be kept to the scope (${describeRule(rule)}).`,
      `Query ${covered.name} itself, or add ${rule.column} to ${table.name}.`,
    );
  });
}

export function isIdle(rule: ScopeRule, catalog: Catalog): boolean {
  return !catalog.tables.some((table) => coveredSource(table, rule, catalog, new Set()));
}

export function describeRule({ column, values }: ScopeRule): string {
  return `${column} is ${values.map(quoteText).join(' or ') || 'nothing'}`;
}

/** The table itself, or one whose rows it shows, if the rule covers it. */
function coveredSource(
  name: TableName | CatalogTable,
  rule: ScopeRule,
  catalog: Catalog,
  seen: Set<CatalogTable>,
): TableName | undefined {
  if (rule.tables?.some((listed) => tablesNamed(listed, [name]).length > 0)) return name;

  const table =
    'columns' in name
      ? name
      : catalog.tables.find((it) => it.name === name.name && it.schema === name.schema);
  if (!table || seen.has(table)) return undefined;
  seen.add(table);
  if (!rule.tables && columnNamed(rule.column, table)) return table;
  for (const read of table.reads ?? []) {
    const covered = coveredSource(read, rule, catalog, seen);
    if (covered) return covered;
  }
  return undefined;
}

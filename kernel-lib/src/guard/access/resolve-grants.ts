import type { ColumnName, Mask, Place, TableGrants, Written } from '../../identity/index.js';
import {
  tablesNamed,
  type Catalog,
  type CatalogColumn,
  type CatalogTable,
  type TableName,
} from '../../protocol/index.js';

type StoredTest = { readonly column: CatalogColumn } & (
  | { readonly values: readonly string[] }
  | { readonly parent: CatalogTable; readonly key: CatalogColumn }
);

/** What a role may not see of one table that it may read. */
export interface TableLimits {
  readonly tests: StoredTest[];
  readonly masks: Map<string, Mask | 'hidden'>;
}

/** A rule that does not fit the data. */
export interface PolicyGap {
  readonly place: Place;
  readonly cause: string;
}

export interface ResolvedGrants {
  readonly readable: ReadonlyMap<CatalogTable, TableLimits>;
  readonly tableAt: (name: TableName) => CatalogTable | undefined;
  /** Also for a table that only serves to filter others. */
  readonly testsOf: (table: CatalogTable) => readonly StoredTest[];
  /** With any of these, the role must get nothing. */
  readonly gaps: readonly PolicyGap[];
  /** Grants that give less than they seem to. */
  readonly shortfalls: readonly string[];
}

const same = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/** Ties a role's rules to the stored tables. A bare name means that table in every schema. */
export function resolveGrants(grants: TableGrants, catalog: Catalog): ResolvedGrants {
  const stored = catalog.tables.filter(({ kind }) => kind !== 'result');
  const gaps: PolicyGap[] = [];
  const shortfalls: string[] = [];
  const gap = (place: Place, cause: string): [] => (gaps.push({ place, cause }), []);
  const named = (name: string) => tablesNamed(name, stored);
  const tablesOf = ({ name, place }: Written) =>
    named(name).length > 0 ? named(name) : gap(place, `The data has no table ${name}.`);
  const columnsOf = (table: CatalogTable, { name, place }: Written) => {
    const found = table.columns.filter((column) => same(column.name, name));
    return found.length > 0 ? found : gap(place, `${table.name} has no column ${name}.`);
  };
  const find = ({ table: name, column, place }: ColumnName) =>
    tablesOf({ name, place }).flatMap((table) =>
      columnsOf(table, { name: column, place }).map((found) => ({ table, column: found })),
    );

  const limits = new Map(
    stored.map((table): [CatalogTable, TableLimits] => [table, { tests: [], masks: new Map() }]),
  );
  for (const rule of grants.masks)
    for (const { table, column } of find(rule)) {
      if (column.type !== 'text' && rule.mask !== 'empty')
        gap(rule.place, `${column.name} is not text, so the only mask for it is empty.`);
      limits.get(table)?.masks.set(column.name, rule.mask);
    }
  for (const { table, column } of grants.hiddenColumns.flatMap(find))
    limits.get(table)?.masks.set(column.name, 'hidden');

  const ruled = new Set(grants.rows?.flatMap(({ table }) => named(table.name)));
  const reaches = (from: CatalogTable, to: CatalogTable): boolean =>
    from === to ||
    (limits.get(from)?.tests.some((test) => 'parent' in test && reaches(test.parent, to)) ?? false);
  const link = (table: CatalogTable, column: CatalogColumn, within: ColumnName) => {
    const all = find(within);
    const [to, rival] = all.length > 1 ? all.filter((it) => it.table.schema === table.schema) : all;
    const fault = (cause: string) => gap(within.place, `${within.table} ${cause}`);
    if (!to || rival) return all.length > 0 ? fault('needs its schema: several have one.') : [];
    if (!ruled.has(to.table)) return fault('has no entry under rows, so it filters nothing.');
    // The engine would convert one to the other, and print a hidden value where that fails.
    if (to.column.type !== column.type) return fault(`has another type in ${to.column.name}.`);
    if (to.table.local !== table.local) return fault(`and ${table.name} are in two databases.`);
    if (reaches(to.table, table)) return fault(`and ${table.name} are filtered by each other.`);
    return [{ column, parent: to.table, key: to.column }];
  };
  for (const rule of grants.rows ?? [])
    for (const table of tablesOf(rule.table))
      for (const test of rule.tests)
        for (const column of columnsOf(table, test.column)) {
          const found =
            'values' in test ? [{ column, values: test.values }] : link(table, column, test.within);
          limits.get(table)?.tests.push(...found);
        }

  const trusted = new Set(grants.trustedViews.flatMap(tablesOf));
  const granted = new Set(grants.tables === 'all' ? stored : grants.tables.flatMap(tablesOf));
  const byName = new Map(stored.map((table) => [`${table.schema}\0${table.name}`, table]));
  const tableAt = ({ schema, name }: TableName) => byName.get(`${schema}\0${name}`);
  const readable = new Map<CatalogTable, TableLimits>();
  for (const [table, own] of limits) {
    if (!granted.has(table)) continue;
    const sources = (table.reads ?? [])
      .flatMap((name) => tableAt(name) ?? [])
      .flatMap((source) => limits.get(source) ?? []);
    const isAround = sources.some(({ tests, masks }) => tests.length + masks.size > 0);
    if (grants.rows && !ruled.has(table)) {
      shortfalls.push(`${table.name} has no entry under rows`);
    } else if (table.kind === 'view' && isAround && !trusted.has(table)) {
      shortfalls.push(`${table.name} shows a limited table and is not among trustedViews`);
    } else {
      const masks = new Map([...inheritedMasks(table, sources), ...own.masks]);
      if (table.columns.some(({ name }) => masks.get(name) !== 'hidden'))
        readable.set(table, { tests: own.tests, masks });
    }
  }
  return {
    readable,
    tableAt,
    testsOf: (table) => limits.get(table)?.tests ?? [],
    gaps,
    shortfalls,
  };
}

/** A partition or a view takes on what holds for columns of the same name in its sources. */
function inheritedMasks({ columns }: CatalogTable, sources: readonly TableLimits[]) {
  const rules = sources.flatMap(({ masks }) => [...masks]);
  return columns.flatMap(({ name, type }) => {
    const masks = rules.filter(([column]) => same(column, name)).map(([, mask]) => mask);
    const [mask] = masks;
    const isPlain = new Set(masks).size === 1 && (type === 'text' || mask === 'empty');
    return mask ? [[name, isPlain ? mask : 'hidden'] as const] : [];
  });
}

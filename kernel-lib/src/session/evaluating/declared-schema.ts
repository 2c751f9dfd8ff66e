import type { SetDatabase } from '../../evals/index.js';
import { quoteName, sqlTableName } from '../../protocol/index.js';
import type { Catalog, CatalogTable, ForeignKey } from '../../protocol/index.js';
import type { Warehouse } from '../../warehouse/index.js';
import type { Connection } from '../data/connection.js';

const named = <Item extends { readonly name: string }>(items: readonly Item[], name = '') =>
  items.find((item) => item.name.toLowerCase() === name.toLowerCase());

/** The connection with a set's keys and descriptions in its catalog. Nothing enforces the keys. */
export async function withDeclaredSchema(connection: Connection, declared: SetDatabase) {
  const { warehouse: real } = connection;
  const stored = await real.catalog();
  const described = stored.tables.map((table) => describe(table, declared, stored));
  const hinted = await hintedKeys(connection, declared, { ...stored, tables: described });
  const tables = described.map((table) => ({
    ...table,
    foreignKeys: [...table.foreignKeys, ...(hinted.get(table) ?? [])],
  }));
  const catalog = { ...stored, tables };
  const warehouse: Warehouse = {
    label: real.label,
    catalog: () => Promise.resolve(catalog),
    run: (query, signal) => real.run(query, signal),
    explain: (query, signal) => real.explain(query, signal),
    bindResult: (name, table) => real.bindResult(name, table),
    unbindResult: (name) => real.unbindResult(name),
    diagnose: () => real.diagnose(),
    close: () => real.close(),
  };
  return connection.as({ key: 'declared', isLimited: false, warehouse });
}

function describe(table: CatalogTable, declared: SetDatabase, stored: Catalog): CatalogTable {
  const own = named(declared.tables, table.name);
  if (!own) return table;
  const spelt = ({ columns }: CatalogTable, names: readonly string[]) =>
    names.map((name) => named(columns, name)?.name ?? name);
  return {
    ...table,
    description: own.description ?? undefined,
    columns: table.columns.map((column) => ({
      ...column,
      description: named(own.columns, column.name)?.description ?? undefined,
    })),
    primaryKey: spelt(table, own.primaryKey),
    foreignKeys: own.foreignKeys.flatMap(({ columns, references }) => {
      const parent = named(stored.tables, references.table);
      if (!parent) return [];
      const { schema, name } = parent;
      const target = { schema, name, columns: spelt(parent, references.columns) };
      return { columns: spelt(table, columns), references: target };
    }),
  };
}

/** A join hint has no direction. It is a foreign key where just one of its columns can be a key. */
async function hintedKeys(connection: Connection, { joinHints }: SetDatabase, catalog: Catalog) {
  const strengths = new Map<string, number>();
  async function endOf(path: string) {
    const [column, name] = path.split('.').reverse();
    const table = named(catalog.tables, name);
    const own = table && named(table.columns, column)?.name;
    if (!table || own === undefined) return undefined;
    if (!strengths.has(path)) {
      const sql = `SELECT count(DISTINCT ${quoteName(own)}) = count(*) FROM ${sqlTableName(table, catalog)}`;
      const isUnique = (await connection.query(sql)).rows[0]?.[0] === true;
      strengths.set(path, table.primaryKey.join() === own ? 2 : Number(isUnique));
    }
    return { table, columns: [own], strength: strengths.get(path) ?? 0 };
  }

  const keys = new Map<CatalogTable, ForeignKey[]>();
  for (const [left = '', right = ''] of joinHints) {
    const [one, other] = [await endOf(left), await endOf(right)];
    if (!one || !other || one.strength === other.strength) continue;
    const [{ table, columns }, parent] =
      one.strength < other.strength ? [one, other] : [other, one];
    if (table.foreignKeys.some((key) => key.columns.join() === columns.join())) continue;
    const { schema, name } = parent.table;
    const key = { columns, references: { schema, name, columns: parent.columns } };
    keys.set(table, [...(keys.get(table) ?? []), key]);
  }
  return keys;
}

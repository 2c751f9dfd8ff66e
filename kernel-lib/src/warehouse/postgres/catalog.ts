import {
  groupBy,
  type Catalog,
  type CatalogColumn,
  type CatalogTable,
  type TableName,
} from '../../protocol/index.js';
import { reachable, tableName } from '../lineage.js';
import { CATALOG } from './catalog-queries.js';
import type { CatalogRow, ColumnRow } from './catalog-queries.js';
import type { Server } from './server.js';
import type { Types } from './types.js';

/** The tables and columns that the connected user may select. */
export async function readCatalog(server: Server, types: Types): Promise<Catalog> {
  const [found] = (await server.select(CATALOG)) as [CatalogRow];
  await types.load(
    found.columns.map(({ type }) => type),
    undefined,
    true,
  );

  const relations = new Map(found.relations.map((relation) => [relation.oid, relation]));
  const columns = groupBy(found.columns, ({ relation }) => relation);
  const keys = groupBy(found.keys, ({ relation }) => relation);
  const readsOf = lineage(found, relations);
  /** Undefined if the user may not see one of them. */
  const names = (relation: number, numbers: readonly number[] | null) => {
    const visible = (numbers ?? []).flatMap(
      (number) => columns.get(relation)?.find((column) => column.number === number)?.name ?? [],
    );
    return visible.length === numbers?.length ? visible : undefined;
  };

  const tables = found.relations.flatMap((relation): CatalogTable | [] => {
    const { oid, description, rows, isView } = relation;
    const own = columns.get(oid);
    if (!own) return [];
    const ownKeys = keys.get(oid) ?? [];
    const reads = readsOf(oid);
    return {
      ...tableName(relation),
      kind: isView ? 'view' : 'table',
      ...(description && { description }),
      columns: own.map((column) => toColumn(column, types)),
      primaryKey: names(oid, ownKeys.find(({ target }) => !target)?.columns ?? null) ?? [],
      foreignKeys: ownKeys.flatMap((key) => {
        const target = relations.get(key.target);
        const [from, to] = [names(oid, key.columns), names(key.target, key.targetColumns)];
        return target && from && to
          ? { columns: from, references: { ...tableName(target), columns: to } }
          : [];
      }),
      ...(rows !== null && { estimatedRows: rows }),
      ...((isView || reads.length > 0) && { reads }),
    };
  });
  const { database, searchPath, functions } = found;
  const reservedWords = new Set(found.reservedWords);
  return { dialect: 'postgres', database, searchPath, tables, reservedWords, functions };
}

/** A relation shows the rows of what it selects from and of its children, and so of their parents. */
function lineage({ sources }: CatalogRow, relations: ReadonlyMap<number, TableName>) {
  const below = groupBy(sources, ({ relation }) => relation);
  const above = groupBy(
    sources.filter(({ inherits }) => inherits),
    ({ source }) => source,
  );
  const down = (oid: number) =>
    oid === 0 ? relations.keys() : (below.get(oid) ?? []).map(({ source }) => source);
  const up = (oid: number) => (above.get(oid) ?? []).map(({ relation }) => relation);
  return (oid: number): TableName[] => {
    const shown = [oid, ...reachable(oid, down)];
    const all = new Set([...shown, ...shown.flatMap((one) => reachable(one, up))]);
    return [...all]
      .slice(1)
      .flatMap((one) => relations.get(one) ?? [])
      .map(tableName);
  };
}

function toColumn({ name, type, modifier, description }: ColumnRow, types: Types): CatalogColumn {
  const enumValues = types.get(type)?.labels;
  return {
    name,
    ...types.describe(type, modifier),
    ...(description && { description }),
    ...(enumValues && { enumValues }),
  };
}

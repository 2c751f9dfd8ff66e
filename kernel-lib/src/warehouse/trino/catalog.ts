import { TRINO_FUNCTIONS } from '../../guard/index.js';
import {
  groupBy,
  quoteText,
  wordSet,
  type Catalog,
  type CatalogTable,
} from '../../protocol/index.js';
import { reachable, tableName } from '../lineage.js';
import { columnType } from './cells.js';
import type { Server } from './server.js';
import type { Settings } from './settings.js';

/** Trino's reserved words, and those that end an expression or start a clause. */
const RESERVED =
  wordSet(`alter and as between by case cast constraint create cross cube current_catalog
  current_date current_path current_role current_schema current_time current_timestamp current_user
  deallocate delete describe distinct drop else end escape except execute exists extract false for
  from full group grouping having in inner insert intersect into is join json_array json_exists
  json_object json_query json_table json_value left like listagg localtime localtimestamp natural
  normalize not null on or order outer prepare recursive right rollup select skip table then trim
  true uescape union unnest using values when where with
  all asc coalesce desc fetch ilike limit nulls offset over window`);

type ColumnRow = [
  schema: string,
  table: string,
  name: string,
  type: string,
  comment: string | null,
];
type TextRow = [schema: string, table: string, text: string | null];

const keyOf = ([schema, table]: readonly unknown[]) => JSON.stringify([schema, table]);

/** The tables of one Trino catalog that the user may see. Trino knows of no keys. */
export async function readCatalog(server: Server, settings: Settings): Promise<Catalog> {
  const { catalog, schema, schemas } = settings;
  const listed = (column: string) =>
    schemas.length > 0
      ? `${column} IN (${schemas.map(quoteText).join(', ')})`
      : `${column} NOT IN ('information_schema', 'pg_catalog')`;
  const here = `catalog_name = ${quoteText(catalog)} AND ${listed('schema_name')}`;
  // An administrator may close the system catalog, and the data can be read without it.
  const optional = (sql: string) =>
    server.select<TextRow>(sql).catch((error: unknown) => {
      if (String(error).includes('Access Denied')) return [];
      throw error;
    });
  const [columns, views, stored, comments] = await Promise.all([
    server.select<ColumnRow>(
      `SELECT table_schema, table_name, column_name, data_type, comment FROM information_schema.columns
       WHERE ${listed('table_schema')} ORDER BY 1, 2, ordinal_position`,
    ),
    server.select<TextRow>(
      `SELECT table_schema, table_name, view_definition FROM information_schema.views WHERE ${listed('table_schema')}`,
    ),
    optional(
      `SELECT schema_name, name, definition FROM system.metadata.materialized_views WHERE ${here}`,
    ),
    optional(
      `SELECT schema_name, table_name, comment FROM system.metadata.table_comments WHERE ${here}`,
    ),
  ]);

  const definitions = new Map([...views, ...stored].map((row) => [keyOf(row), row[2]]));
  const descriptions = new Map(comments.map((row) => [keyOf(row), row[2]]));
  const tables = [...groupBy(columns, keyOf)].map(([key, rows]): CatalogTable => {
    const [[owner, name]] = rows as [ColumnRow];
    const description = descriptions.get(key);
    return {
      schema: owner,
      name,
      kind: definitions.has(key) ? 'view' : 'table',
      ...(description && { description }),
      columns: rows.map(([, , column, nativeType, comment]) => ({
        name: column,
        type: columnType(nativeType),
        nativeType,
        ...(comment && { description: comment }),
      })),
      primaryKey: [],
      foreignKeys: [],
    };
  });
  return {
    dialect: 'trino',
    database: catalog,
    searchPath: schema ? [schema] : [],
    tables: withLineage(tables, definitions),
    reservedWords: RESERVED,
    // SHOW FUNCTIONS takes Trino seconds to plan, and the guard admits no others.
    functions: [...TRINO_FUNCTIONS].map((name) => ({ name, builtIn: true })),
  };
}

/** Trino records no lineage, so a view counts as reading every table whose name is in its text. */
function withLineage(tables: CatalogTable[], definitions: ReadonlyMap<string, string | null>) {
  const byName = groupBy(tables, ({ name }) => name);
  const sourcesOf = ({ schema, name, kind }: CatalogTable) => {
    if (kind !== 'view') return [];
    const words = definitions
      .get(keyOf([schema, name]))
      ?.toLowerCase()
      .match(/'[^']*'|(?:"[^"]*")+|\w+/g);
    const unquoted = (word: string) => word.replace(/^"|"$/g, '').replaceAll('""', '"');
    return words?.flatMap((word) => byName.get(unquoted(word)) ?? []) ?? tables;
  };
  return tables.map((table) =>
    table.kind === 'view' ? { ...table, reads: reachable(table, sourcesOf).map(tableName) } : table,
  );
}

import type { DuckDBConnection } from '@duckdb/node-api';
import {
  groupBy,
  type Catalog,
  type CatalogColumn,
  type CatalogTable,
} from '../../protocol/index.js';
import { columnType } from './types.js';
import { readViewSources } from './view-sources.js';

export interface Relation {
  readonly oid: number;
  readonly database: string;
  readonly schema: string;
  readonly name: string;
  readonly description: string | null;
  readonly rows: number | null;
  /** A view's CREATE statement. */
  readonly definition: string | null;
}

interface ColumnRow {
  readonly oid: number;
  readonly name: string;
  readonly nativeType: string;
  readonly description: string | null;
}

interface KeyRow {
  readonly oid: number;
  readonly columns: string[];
  readonly target: string | null;
  readonly targetColumns: string[];
}

const RELATIONS = `
  SELECT table_oid::DOUBLE AS oid, database_name AS database, schema_name AS schema,
    table_name AS name, comment AS description, estimated_size::DOUBLE AS rows, NULL AS definition
  FROM duckdb_tables() WHERE NOT internal
  UNION ALL
  SELECT view_oid, database_name, schema_name, view_name, comment, NULL, sql
  FROM duckdb_views() WHERE NOT internal
  ORDER BY schema, name`;

const COLUMNS = `
  SELECT table_oid::DOUBLE AS oid, column_name AS name, coalesce(data_type, '') AS nativeType,
    comment AS description
  FROM duckdb_columns() WHERE NOT internal AND column_name IS NOT NULL ORDER BY column_index`;

const KEYS = `
  SELECT table_oid::DOUBLE AS oid, constraint_column_names AS columns, referenced_table AS target,
    referenced_column_names AS targetColumns
  FROM duckdb_constraints() WHERE constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY')`;

const RESERVED_WORDS = `
  SELECT keyword_name AS word FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'`;

const FUNCTIONS = `SELECT DISTINCT function_name AS name, internal AS builtIn FROM duckdb_functions()`;

export async function select<Row>(connection: DuckDBConnection, sql: string): Promise<Row[]> {
  return (await connection.runAndReadAll(sql)).getRowObjectsJS() as Row[];
}

export const readRelations = (connection: DuckDBConnection) =>
  select<Relation>(connection, RELATIONS);

/** The words of the language. They cannot change while the database is open. */
export async function readVocabulary(
  connection: DuckDBConnection,
): Promise<Pick<Catalog, 'reservedWords' | 'functions'>> {
  const words = await select<{ word: string }>(connection, RESERVED_WORDS);
  return {
    reservedWords: new Set(words.map(({ word }) => word)),
    functions: await select(connection, FUNCTIONS),
  };
}

/** `known` holds what the engine cannot tell of a scratch relation: it is a file, or a result. */
export async function readTables(
  connection: DuckDBConnection,
  functions: Catalog['functions'],
  known: (
    relation: Relation,
  ) => Pick<CatalogTable, 'kind' | 'estimatedRows' | 'caveats'> | undefined,
): Promise<CatalogTable[]> {
  const relations = await readRelations(connection);
  const columns = groupBy(await select<ColumnRow>(connection, COLUMNS), ({ oid }) => oid);
  const keys = groupBy(await select<KeyRow>(connection, KEYS), ({ oid }) => oid);
  const stored = relations.filter((relation) => !known(relation));
  const sources = await readViewSources(connection, stored, functions);
  return relations.map((relation) => {
    const { oid, schema, name, description, rows, definition } = relation;
    const ownKeys = keys.get(oid) ?? [];
    const reads = sources.get(relation);
    return {
      schema,
      name,
      kind: definition === null ? 'table' : 'view',
      ...(description && { description }),
      columns: (columns.get(oid) ?? []).map(toColumn),
      primaryKey: ownKeys.find(({ target }) => target === null)?.columns ?? [],
      foreignKeys: ownKeys.flatMap(({ columns, target, targetColumns }) => {
        if (target === null) return [];
        // A key names its target as it was typed, and cannot leave its schema.
        const found = stored.find(
          (other) => other.schema === schema && other.name.toLowerCase() === target.toLowerCase(),
        );
        return {
          columns,
          references: { schema, name: found?.name ?? target, columns: targetColumns },
        };
      }),
      ...(rows !== null && { estimatedRows: rows }),
      ...(reads && { reads }),
      ...known(relation),
    };
  });
}

function toColumn({ name, nativeType, description }: ColumnRow): CatalogColumn {
  const labels = nativeType.startsWith('ENUM(') && nativeType.match(/'(?:[^']|'')*'/g);
  return {
    name,
    type: columnType(nativeType),
    nativeType,
    ...(description && { description }),
    ...(labels && { enumValues: labels.map((label) => label.slice(1, -1).replaceAll("''", "'")) }),
  };
}

import type { DuckDBConnection } from '@duckdb/node-api';
import { AskbookError, quoteName, quoteText } from '../protocol/index.js';

const POSTGRES_TYPES: Readonly<Record<string, string>> = {
  BOOLEAN: 'boolean',
  TINYINT: 'smallint',
  UTINYINT: 'smallint',
  SMALLINT: 'smallint',
  USMALLINT: 'integer',
  INTEGER: 'integer',
  UINTEGER: 'bigint',
  BIGINT: 'bigint',
  UBIGINT: 'numeric',
  HUGEINT: 'numeric',
  UHUGEINT: 'numeric',
  FLOAT: 'real',
  DOUBLE: 'double precision',
  VARCHAR: 'text',
  UUID: 'uuid',
  JSON: 'json',
  DATE: 'date',
  TIME: 'time',
  TIMESTAMP: 'timestamp',
  'TIMESTAMP WITH TIME ZONE': 'timestamptz',
  INTERVAL: 'interval',
};
const LONGEST_NAME_BYTES = 63;

export interface TableDefinition {
  readonly name: string;
  readonly comment: string | null;
  readonly columns: { name: string; type: string; nullable: boolean; comment: string | null }[];
}

interface Key {
  readonly name: string;
  readonly kind: string;
  readonly columns: string[];
  readonly parent: string | null;
  readonly parentColumns: string[];
}

/** The tables of a DuckDB database, with PostgreSQL's types. It refuses what would not survive. */
export async function readDefinitions(source: DuckDBConnection): Promise<TableDefinition[]> {
  const tables = await read<TableDefinition & { schema: string }>(
    source,
    `SELECT t.schema_name AS schema, t.table_name AS name, t.comment, list({name: column_name,
       type: data_type, nullable: is_nullable, comment: c.comment} ORDER BY column_index) AS columns
     FROM duckdb_tables() t JOIN duckdb_columns() c USING (database_oid, table_oid)
     GROUP BY ALL ORDER BY name`,
  );
  return tables.map(({ schema, name, comment, columns }) => {
    if (schema !== 'main') refuse(`${schema}.${name} is outside the main schema`, 'Move it there.');
    for (const each of [name, ...columns.map((column) => column.name)]) {
      if (Buffer.byteLength(each) <= LONGEST_NAME_BYTES) continue;
      refuse(`the name ${each} is longer than ${LONGEST_NAME_BYTES} bytes`, 'Shorten it.');
    }
    const converted = columns.map((column) => ({
      ...column,
      type:
        postgresType(column.type) ??
        refuse(`${name}.${column.name} has the type ${column.type}`, 'Cast it to a plain type.'),
    }));
    return { name, comment, columns: converted };
  });
}

export function createStatements({ name, comment, columns }: TableDefinition): string[] {
  const table = quoteName(name);
  const commentOn = (subject: string, text: string | null) =>
    text === null ? [] : [`COMMENT ON ${subject} IS ${quoteText(text)}`];
  const list = columns.map((c) => `${quoteName(c.name)} ${c.type}${c.nullable ? '' : ' NOT NULL'}`);
  return [
    `CREATE TABLE ${table} (${list.join(', ')})`,
    ...commentOn(`TABLE ${table}`, comment),
    ...columns.flatMap((c) => commentOn(`COLUMN ${table}.${quoteName(c.name)}`, c.comment)),
  ];
}

/** Foreign keys come last, after the keys that they refer to. */
export async function keyStatements(source: DuckDBConnection): Promise<string[]> {
  const keys = await read<Key>(
    source,
    `SELECT table_name AS name, constraint_type AS kind, constraint_column_names AS columns,
       referenced_table AS parent, referenced_column_names AS "parentColumns"
     FROM duckdb_constraints() WHERE kind IN ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY')
     ORDER BY kind = 'FOREIGN KEY', name, constraint_index`,
  );
  const list = (names: string[]) => `(${names.map(quoteName).join(', ')})`;
  return keys.map(({ name, kind, columns, parent, parentColumns }) => {
    const target = parent ? ` REFERENCES ${quoteName(parent)} ${list(parentColumns)}` : '';
    return `ALTER TABLE ${quoteName(name)} ADD ${kind} ${list(columns)}${target}`;
  });
}

function postgresType(type: string): string | undefined {
  if (/^DECIMAL\(\d+, ?\d+\)$/.test(type)) return type;
  return /^ENUM\(.*\)$/s.test(type) ? 'text' : POSTGRES_TYPES[type];
}

function refuse(cause: string, remedy: string): never {
  throw new AskbookError('bad-source', `Nothing was copied, because ${cause}.`, remedy);
}

async function read<Row>(source: DuckDBConnection, sql: string): Promise<Row[]> {
  return (await source.runAndReadAll(sql)).getRowObjectsJS() as Row[];
}

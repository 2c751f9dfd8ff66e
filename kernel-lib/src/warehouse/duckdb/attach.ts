import { parse } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { AskbookError, groupBy, quoteName, quoteText } from '../../protocol/index.js';
import { readRelations, select } from './catalog.js';
import { engineMessage } from './query.js';

/** DuckDB's name for the in-memory database, which holds loaded files and bound results. */
export const SCRATCH = 'memory';

interface Schema {
  readonly database: string;
  readonly schema: string;
}

const readSchemas = (connection: DuckDBConnection) =>
  select<Schema>(
    connection,
    'SELECT database_name AS database, schema_name AS schema FROM duckdb_schemas()',
  );

async function attach(connection: DuckDBConnection, file: string, name: string): Promise<void> {
  try {
    await connection.run(
      `ATTACH ${quoteText(file)} AS ${quoteName(name)} (TYPE duckdb, READ_ONLY)`,
    );
  } catch (error) {
    const message = engineMessage(error);
    const [cause, remedy] = /Could not set lock|used by another process/.test(message)
      ? [`Another program has ${file} open for writing.`, 'Close it there, or reopen it read-only.']
      : [`${file} cannot be opened: ${message}`, 'Give a complete DuckDB database file.'];
    throw new AskbookError('bad-source', cause, remedy, { cause: error });
  }
}

/** Attaches each file read-only under its own name, and returns the files by those names. */
export async function attachAll(
  connection: DuckDBConnection,
  files: readonly string[],
): Promise<Map<string, string>> {
  const attached = new Map<string, string>();
  const freeName = async (file: string) => {
    const schemas = await readSchemas(connection);
    const taken = schemas.flatMap(({ database, schema }) => [database, schema]);
    let name = parse(file).name.replaceAll('.', '_');
    while (taken.some((other) => other.toLowerCase() === name.toLowerCase())) name += '_db';
    return name;
  };
  for (const file of files) {
    const name = await freeName(file);
    await attach(connection, file, name);
    attached.set(name, file);
  }
  // With a schema `sales` in sales.duckdb, DuckDB would call `sales.orders` ambiguous.
  const schemas = files.length > 0 ? await readSchemas(connection) : [];
  const result = new Map<string, string>();
  for (const [name, file] of attached) {
    const clashes = schemas.some(({ schema }) => schema.toLowerCase() === name.toLowerCase());
    const finalName = clashes ? await freeName(file) : name;
    if (clashes) {
      await connection.run(`DETACH ${quoteName(name)}`);
      await attach(connection, file, finalName);
    }
    result.set(finalName, file);
  }
  return result;
}

/** A search path on which `table` and `schema.table` reach every source, as if they were one. */
export async function joinedSearchPath(
  connection: DuckDBConnection,
  databases: readonly string[],
): Promise<string> {
  const mains = [...databases, SCRATCH].map((database) => ({ database, schema: 'main' }));
  const others = (databases.length > 1 ? await readSchemas(connection) : []).filter(
    ({ database, schema }) => schema !== 'main' && databases.indexOf(database) > 0,
  );
  return [...mains, ...others]
    .map(({ database, schema }) => `${quoteName(database)}.${quoteName(schema)}`)
    .join(',');
}

export async function refuseClashes(
  connection: DuckDBConnection,
  fileOf: (database: string, table: string) => string | undefined,
): Promise<void> {
  const relations = await readRelations(connection);
  const namesakes = groupBy(relations, ({ schema, name }) => `${schema}\0${name}`.toLowerCase());
  for (const [first, second] of namesakes.values()) {
    if (!first || !second) continue;
    const files = [first, second].map(({ database, name }) => fileOf(database, name));
    throw new AskbookError(
      'bad-source',
      `${files.join(' and ')} both have a table named ${first.name}.`,
      'Rename one of them, or connect to one at a time.',
    );
  }
}

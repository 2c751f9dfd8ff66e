import type { DuckDBConnection } from '@duckdb/node-api';
import type { Client } from 'pg';
import { AskbookError, quoteName } from '../protocol/index.js';
import {
  createStatements,
  keyStatements,
  readDefinitions,
  type TableDefinition,
} from './postgres-definitions.js';

const CONNECT_TIMEOUT_MS = 10_000;

interface CopyRequest {
  /** A .duckdb file. */
  readonly file: string;
  /** The tables go to the first schema of this connection's search path. */
  readonly url: string;
  readonly signal?: AbortSignal;
}

interface CopiedTable {
  readonly name: string;
  readonly rowCount: number;
}

/** Copies tables, keys and comments into an empty PostgreSQL schema: all of them, or nothing. */
export async function copyToPostgres({ file, url, signal }: CopyRequest): Promise<CopiedTable[]> {
  const instance = await openSource(file);
  const source = await instance.connect();
  let target: Client | undefined;
  try {
    const tables = await readDefinitions(source);
    target = await connect(url);
    await target.query('BEGIN; SET LOCAL standard_conforming_strings = on');
    await requireEmptySchema(target);
    const copied = [];
    for (const table of tables) {
      await target.query(createStatements(table).join(';'));
      copied.push({ name: table.name, rowCount: await copyRows(source, target, table, signal) });
    }
    const analyze = tables.map(({ name }) => `ANALYZE ${quoteName(name)}`);
    await target.query([...(await keyStatements(source)), ...analyze, 'COMMIT'].join(';'));
    return copied;
  } catch (cause) {
    if (cause instanceof AskbookError || signal?.aborted) throw cause;
    throw new AskbookError(
      'sql-error',
      `Nothing was copied: ${(cause as Error).message}.`,
      'Check that the user may create tables in the schema.',
      { cause },
    );
  } finally {
    // Closing rolls back whatever was not committed.
    await target?.end();
    source.closeSync();
    instance.closeSync();
  }
}

async function openSource(file: string) {
  const { DuckDBInstance } = (await import('@duckdb/node-api')).default;
  const options = { access_mode: 'READ_ONLY', enable_external_access: 'false' };
  return DuckDBInstance.create(file, options).catch((cause: unknown) => {
    const reason = `${file} cannot be opened: ${(cause as Error).message}`;
    throw new AskbookError('bad-source', reason, 'Give the path of a .duckdb file.', { cause });
  });
}

async function connect(url: string): Promise<Client> {
  const { default: pg } = await import('pg');
  const remedy = 'Give a URL such as postgres://USER@HOST/DATABASE, for a server that is running.';
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new AskbookError('usage', 'The destination is not a PostgreSQL URL.', remedy);
  }
  try {
    const client = new pg.Client({
      connectionString: url,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    });
    // A lost connection also fails the next query, which reports it.
    client.on('error', () => undefined);
    await client.connect();
    return client;
  } catch (error) {
    // The error itself is left behind: it may hold the URL, and so the password.
    const { message, code } = error as NodeJS.ErrnoException;
    const cause = `PostgreSQL did not accept the connection: ${message || String(code)}.`;
    throw new AskbookError('connection-failed', cause, remedy);
  }
}

async function requireEmptySchema(target: Client): Promise<void> {
  const { rows } = await target.query<{ schema: string; name: string }>(
    `SELECT nspname AS schema, relname AS name
     FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
     WHERE nspname = current_schema() ORDER BY relkind <> 'r', relname LIMIT 1`,
  );
  if (!rows[0]) return;
  throw new AskbookError(
    'usage',
    `Nothing was copied, because the schema ${rows[0].schema} already holds ${rows[0].name}.`,
    'Use a new database, or add ?options=-csearch_path%3DNAME to the URL to use an empty schema.',
  );
}

/** Values travel as text, which both engines read and write exactly, a column to a parameter. */
async function copyRows(
  source: DuckDBConnection,
  target: Client,
  { name, columns }: TableDefinition,
  signal: AbortSignal | undefined,
): Promise<number> {
  const arrays = columns.map(({ type }, index) => `$${index + 1}::${type}[]`);
  const insert = `INSERT INTO ${quoteName(name)} SELECT * FROM unnest(${arrays.join(', ')})`;
  let rowCount = 0;
  for await (const chunk of await source.stream(
    `SELECT COLUMNS(*)::VARCHAR FROM ${quoteName(name)}`,
  )) {
    signal?.throwIfAborted();
    await target.query(insert, chunk.getColumns());
    rowCount += chunk.rowCount;
  }
  return rowCount;
}

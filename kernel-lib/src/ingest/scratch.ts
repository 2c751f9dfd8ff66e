import type { DuckDBConnection } from '@duckdb/node-api';
import type { DataFile } from './data-files.js';
import type { RowJudge } from './layout/judge.js';

/** One file on its way into the scratch database. */
export interface Load {
  readonly connection: DuckDBConnection;
  readonly file: DataFile;
  readonly signal?: AbortSignal;
  readonly openJudge?: () => Promise<RowJudge | undefined>;
  /** A new path, which is removed once the file is loaded. */
  temporaryFile(): string;
  /** A new name for a table or view, which is dropped unless it is published. */
  draftName(kind: 'TABLE' | 'VIEW'): string;
  progress(detail: string): void;
}

export async function select<Row>({ connection, signal }: Load, sql: string): Promise<Row[]> {
  signal?.throwIfAborted();
  return (await connection.runAndReadAll(sql)).getRowObjectsJS() as Row[];
}

/** The values in a query's first row. */
export async function selectRow<Value>(load: Load, sql: string): Promise<Value[]> {
  return Object.values((await select<Record<string, Value>>(load, sql))[0] ?? {});
}

/** Stores a query's rows under a temporary name, and returns that name. */
export async function store(load: Load, query: string, label: string): Promise<string> {
  const name = load.draftName('TABLE');
  await runLong(load, `CREATE TABLE ${name} AS ${query}`, label);
  return name;
}

/** Runs a statement that may take a while, and says how far it has got. */
export async function runLong(load: Load, sql: string, label: string): Promise<void> {
  load.signal?.throwIfAborted();
  const timer = setInterval(() => {
    const { percentage } = load.connection.progress;
    load.progress(percentage > 0 ? `${label}, ${Math.floor(percentage)}%` : label);
  }, 250);
  await load.connection.run(sql).finally(() => clearInterval(timer));
}

import type { DuckDBConnection } from '@duckdb/node-api';
import { AskbookError, quoteText } from '../protocol/index.js';
import type { DataFile } from './data-files.js';

/** One file on its way into the scratch database. */
export interface Load {
  readonly connection: DuckDBConnection;
  readonly file: DataFile;
  note(text: string): void;
}

/** Where a text file waits, as it was written, while its types are settled. */
export const STAGED = 'temp.main.staged';

const WILDCARDS = /[[*?]/g;

export const hasWildcards = (path: string) => path.search(WILDCARDS) >= 0;

/** The path as DuckDB's readers need it: they would take `sales[1].csv` for a pattern. */
export function pathLiteral(path: string): string {
  return quoteText(path.replace(WILDCARDS, '[$&]'));
}

export async function select<Row>({ connection }: Load, sql: string): Promise<Row[]> {
  return (await connection.runAndReadAll(sql)).getRowObjectsJS() as Row[];
}

/** The values in a query's first row. */
export async function selectRow<Value>({ connection }: Load, sql: string): Promise<Value[]> {
  return ((await connection.runAndReadAll(sql)).getRowsJS()[0] ?? []) as Value[];
}

export function unreadable({ file }: Load, why: string, remedy: string, cause?: unknown) {
  const options = cause === undefined ? undefined : { cause };
  return new AskbookError('bad-source', `${file.path} cannot be read: ${why}.`, remedy, options);
}

/** A value from a file, short enough for a message. */
export function shown(value: string): string {
  return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
}

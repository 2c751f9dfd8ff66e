import type { DuckDBConnection } from '@duckdb/node-api';
import { AskbookError, quoteText, type LoadedTable } from '../protocol/index.js';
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

/** What was done to a table, in whole sentences. */
export class Report {
  readonly notes: string[] = [];
  /** The notes that say more than that a plain table was read as one. */
  readonly notices: string[] = [];
  /** What every answer that uses the table, or that column, has to say. */
  readonly caveats: { readonly column?: string; readonly text: string }[] = [];

  note(text: string): void {
    this.notes.push(text);
  }

  notice(text: string): void {
    this.notes.push(text);
    this.notices.push(text);
  }

  caveat(text: string, column?: string): void {
    this.notice(text);
    this.caveats.push({ column, text });
  }
}

/** A table that is ready, under a temporary name. */
export interface Draft {
  readonly relation: string;
  /** The values that could not be cast. */
  readonly leftOut?: string;
  readonly sheet?: string;
  /** Its place among the tables of one sheet, from the second on. */
  readonly part?: number;
  readonly inPlace?: boolean;
  readonly formats?: LoadedTable['formats'];
  readonly report: Report;
}

const WILDCARDS = /[[*?]/g;

export const hasWildcards = (path: string) => path.search(WILDCARDS) >= 0;

/** The path as DuckDB's readers need it: they would take `sales[1].csv` for a pattern. */
export function pathLiteral(path: string): string {
  return quoteText(path.replace(WILDCARDS, '[$&]'));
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

export function unreadable({ file }: Load, why: string, remedy: string, cause?: unknown) {
  const options = cause === undefined ? undefined : { cause };
  return new AskbookError('bad-source', `${file.path} cannot be read: ${why}.`, remedy, options);
}

export function tooLarge({ file }: Load, why: string, remedy = 'Split it, or save it as Parquet.') {
  return new AskbookError('too-large', `${file.path} is too large: ${why}.`, remedy);
}

/** A value from a file, short enough for a message. */
export function shown(value: string): string {
  return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
}


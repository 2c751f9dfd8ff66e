import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { AskbookError, quoteName } from '../protocol/index.js';
import type { RunOptions } from '../protocol/index.js';
import type { DataFile } from './data-files.js';
import { loadCsv } from './load-csv.js';
import { holdsRecords, loadJson } from './load-json.js';
import { readerProblem } from './reader-problem.js';
import { hasWildcards, pathLiteral, selectRow, STAGED, unreadable } from './scratch.js';
import type { Load } from './scratch.js';

export interface IngestedTable {
  readonly name: string;
  readonly file: string;
  readonly rowCount: number;
  /** The table is a view of the file, not a copy. */
  readonly inPlace: boolean;
}

/** Makes a table of each file, on a connection that runs nobody else's SQL. */
export async function loadFiles(
  connection: DuckDBConnection,
  files: readonly DataFile[],
  { signal, onEvent }: RunOptions = {},
): Promise<{ tables: IngestedTable[]; notices: string[] }> {
  const tables = new Map<string, IngestedTable>();
  const notices: string[] = [];
  for (const file of files) {
    signal?.throwIfAborted();
    const label = basename(file.path);
    onEvent?.({ kind: 'step', label: 'Loading', detail: label });
    const load: Load = { connection, file, note: (text) => notices.push(`${label}: ${text}`) };
    try {
      if (await isSkipped(load)) continue;
      refuseClash(file, tables.get(file.name.toLowerCase()));
      tables.set(file.name.toLowerCase(), await loadFile(load));
    } catch (error) {
      throw error instanceof AskbookError ? error : readerProblem(load, error);
    }
  }
  return { tables: [...tables.values()], notices };
}

async function isSkipped(load: Load): Promise<boolean> {
  const { path, format, inFolder } = load.file;
  const stats = await stat(path);
  if (!stats.isFile()) throw unreadable(load, 'it is not a regular file', 'Save the data to one.');
  if (stats.size === 0) throw unreadable(load, 'it is empty', 'Export it again, or remove it.');
  if (!format.startsWith('json') || (await holdsRecords(load))) return false;
  if (!inFolder) {
    const remedy = 'Save it as an array of objects, or as .jsonl with one object on each line.';
    throw unreadable(load, 'it is not a list of records', remedy);
  }
  load.note('skipped, because it is not a list of records.');
  return true;
}

function refuseClash(file: DataFile, earlier: IngestedTable | undefined): void {
  if (!earlier) return;
  throw new AskbookError(
    'bad-source',
    `${earlier.file} and ${file.path} would both be the table ${file.name}.`,
    'Rename one of them, or connect to one at a time.',
  );
}

async function loadFile(load: Load): Promise<IngestedTable> {
  const { path, format, name } = load.file;
  const table = `memory.main.${quoteName(name)}`;
  // A pattern needs its folder listed, which a locked-down query may not do.
  const inPlace = format === 'parquet' && !hasWildcards(path);
  const query =
    format === 'parquet'
      ? `FROM read_parquet(${pathLiteral(path)}, hive_partitioning = false)`
      : await (format === 'csv' ? loadCsv(load) : loadJson(load));
  await load.connection.run(`CREATE ${inPlace ? 'VIEW' : 'TABLE'} ${table} AS ${query}`);
  if (format !== 'parquet') await load.connection.run(`DROP TABLE ${STAGED}`);
  const [count] = await selectRow<bigint>(load, `SELECT count(*) FROM ${table}`);
  return { name, file: path, rowCount: Number(count), inPlace };
}

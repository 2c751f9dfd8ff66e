import { readdir, stat } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { AskbookError } from '../protocol/index.js';

export type Format = 'csv' | 'parquet' | 'json' | 'json-lines';

export interface DataFile {
  readonly path: string;
  readonly format: Format;
  /** The table's name: the file's, without its extension. */
  readonly name: string;
  /** Found in a folder, where a JSON file need not be data. */
  readonly inFolder: boolean;
}

const FORMATS = new Map<string, Format>([
  ['.csv', 'csv'],
  ['.tsv', 'csv'],
  ['.parquet', 'parquet'],
  ['.json', 'json'],
  ['.jsonl', 'json-lines'],
  ['.ndjson', 'json-lines'],
]);

const SUPPORTED = 'CSV, TSV, Parquet, JSON or JSON Lines';
// Hidden files, and the lock files that Excel leaves beside an open file.
const NOT_DATA = /^(\.|~\$)/;

function dataFile(path: string, inFolder: boolean): DataFile | undefined {
  const format = FORMATS.get(extname(path).toLowerCase());
  // macOS may spell an accented name differently from the keyboard.
  return format && { path, format, name: basename(path, extname(path)).normalize(), inFolder };
}

/** The file itself, or the data files directly inside a folder. */
export async function findDataFiles(path: string): Promise<DataFile[]> {
  if (!(await stat(path)).isDirectory()) {
    const file = dataFile(path, false);
    if (file) return [file];
    throw new AskbookError(
      'bad-source',
      `${path} is not a kind of file that Askbook reads.`,
      `Give a DuckDB, ${SUPPORTED} file with its usual extension.`,
    );
  }
  const files = (await readdir(path, { withFileTypes: true }))
    .filter((entry) => !entry.isDirectory() && !NOT_DATA.test(entry.name))
    .map((entry) => entry.name)
    .sort()
    .flatMap((name) => dataFile(join(path, name), true) ?? []);
  if (files.length > 0) return files;
  throw new AskbookError(
    'bad-source',
    `The folder ${path} holds no ${SUPPORTED} file.`,
    'Give the folder that holds the files, or a DuckDB file by its name.',
  );
}

import { existsSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import { AskbookError } from '../protocol/index.js';
import { LIMITS } from './limits.js';
import type { LoadOptions } from './options.js';
import { hasWildcards } from './wildcards.js';

export interface DataFile {
  readonly path: string;
  /** The table's name: the file's, without its extension, unless an option gives one. */
  readonly name: string;
  /** Found in a folder, where a file that cannot be read is passed over. */
  readonly inFolder: boolean;
  readonly options: LoadOptions;
}

const DATA = /\.(csv|tsv|tab|psv|xls[xmb]?|f?ods|json|jsonl|ndjson|parquet)(\.gz)?$/i;
const EXTENSION = /(?<=.)(\.[a-z]\w{0,7})?(\.gz)?$/i;
const SUPPORTED = 'CSV, TSV, Excel, ODS, Parquet, JSON or JSON Lines';
// Hidden files, and the lock files that Excel leaves beside an open file.
const NOT_DATA = /^(\.|~\$)/;

/** The file itself, the data files directly inside a folder, or the files that match a pattern. */
export async function findDataFiles(path: string, options: LoadOptions): Promise<DataFile[]> {
  const isPattern = hasWildcards(path) && !existsSync(path);
  const inFolder = !isPattern && (await stat(path)).isDirectory();
  const paths = isPattern ? await matching(path) : inFolder ? await inside(path) : [path];
  if (paths.length > LIMITS.files) {
    const cause = `${path} has ${paths.length} data files, and the limit is ${LIMITS.files}.`;
    throw new AskbookError('too-large', cause, 'Give a pattern that matches fewer.');
  }
  return Promise.all(
    paths.sort().map(async (found) => ({
      // A broken link in a folder is reported when it is read.
      path: await realpath(found).catch(() => found),
      // macOS may spell an accented name differently from the keyboard.
      name: options.table ?? basename(found).replace(EXTENSION, '').normalize(),
      // A stack that lacked one of its files would give wrong sums.
      inFolder: inFolder && options.table === undefined,
      options,
    })),
  );
}

async function inside(folder: string): Promise<string[]> {
  const paths = (await readdir(folder, { withFileTypes: true }))
    .filter((entry) => !entry.isDirectory() && !NOT_DATA.test(entry.name) && DATA.test(entry.name))
    .map((entry) => join(folder, entry.name));
  if (paths.length > 0) return paths;
  throw new AskbookError(
    'bad-source',
    `The folder ${folder} holds no ${SUPPORTED} file.`,
    'Give the folder that holds the files, or a file by its name.',
  );
}

async function matching(pattern: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  // A folder that exists is meant as it is written, even with brackets in its name.
  const parts = pattern.split(sep);
  const fixed = parts.findLastIndex((_, at) => existsSync(parts.slice(0, at).join(sep) + sep));
  const cwd = parts.slice(0, fixed).join(sep) + sep;
  const found = await glob(parts.slice(fixed).join('/'), { cwd, absolute: true });
  const paths = found.filter((path) => !NOT_DATA.test(basename(path)));
  if (paths.length > 0) return paths;
  throw new AskbookError('bad-source', `No file matches ${pattern}.`, 'Check the pattern.');
}

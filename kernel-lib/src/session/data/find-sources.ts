import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename } from 'node:path';
import { findDataFiles, splitSource } from '../../ingest/index.js';
import type { DataFile, LoadFilesOptions, LoadOptions } from '../../ingest/index.js';
import { AskbookError, redactSecrets } from '../../protocol/index.js';
import { resolveTyped } from '../files/paths.js';

export interface SourceOptions extends LoadFilesOptions {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly timeZone: string;
}

export interface FoundSources {
  readonly databases: readonly string[];
  readonly files: readonly DataFile[];
  readonly labels: readonly string[];
  /** Each source as it can be given again, from any folder. */
  readonly absolute: readonly { readonly path: string; readonly options: LoadOptions }[];
}

const DUCKDB_FILE = /\.(duckdb|ddb|db)$/i;
const SOURCES =
  'Give a postgres:// or trino:// URL, a .duckdb file, a data file or a folder of data files.';

/** The files that sources name. A source's own options go before the `shared` ones. */
export async function findSources(
  sources: readonly string[],
  { cwd, env }: Pick<SourceOptions, 'cwd' | 'env'>,
  shared: LoadOptions = {},
): Promise<FoundSources> {
  // Both are keyed by real path, so that a file which is given twice counts once.
  const databases = new Set<string>();
  const files = new Map<string, DataFile>();
  const absolute = [];
  const toPath = (text: string) => resolveTyped(text, { cwd, env });
  for (const source of sources) {
    if (source.trim() === '') throw new AskbookError('usage', 'A source is empty.', SOURCES);
    const isPath = existsSync(toPath(source));
    if (!isPath && isAddress(source)) throw notFound(source);
    const given = isPath ? { path: source, options: {} } : splitSource(source);
    const [path, options] = [toPath(given.path), { ...shared, ...given.options }];
    try {
      if (DUCKDB_FILE.test(path)) databases.add(await realpath(path));
      for (const file of DUCKDB_FILE.test(path) ? [] : await findDataFiles(path, options)) {
        const key = [file.path, file.name, file.options.sheet].join('\0');
        // A file that is named, perhaps with options, goes before the same file in a folder.
        if (!file.inFolder || !files.has(key)) files.set(key, file);
      }
    } catch (error) {
      throw error instanceof AskbookError ? error : notFound(given.path, error);
    }
    absolute.push({ path, options });
  }
  const labels = [...new Set(absolute.map(({ path }) => basename(path)))];
  return { databases: [...databases], files: [...files.values()], labels, absolute };
}

const isAddress = (source: string) =>
  redactSecrets(source) !== source || /^\w{2,}:|(?<!^[a-z]):.*@|password\s*=/is.test(source);

/** The source may be a mistyped URL with a password, so the system's error, which quotes it, is dropped. */
function notFound(source: string, error?: unknown): AskbookError {
  const { code } = (error ?? {}) as NodeJS.ErrnoException;
  const cause = isAddress(source)
    ? 'The source is neither a file nor a URL that starts with postgres:// or trino://.'
    : code === 'ENOENT' || code === 'ENOTDIR'
      ? `There is no file or folder ${source}.`
      : `${source} cannot be opened (${code ?? 'unknown error'}).`;
  return new AskbookError('bad-source', cause, SOURCES);
}

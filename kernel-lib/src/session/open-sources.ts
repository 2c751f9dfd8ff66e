import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import { findDataFiles, loadFiles } from '../ingest/index.js';
import type { DataFile } from '../ingest/index.js';
import { AskbookError } from '../protocol/index.js';
import type { RunOptions } from '../protocol/index.js';
import { openDuckDb, openPostgres, redactSecrets } from '../warehouse/index.js';
import type { Warehouse } from '../warehouse/index.js';

export interface SourceOptions extends RunOptions {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly timeZone: string;
}

export interface OpenedSources {
  readonly warehouse: Warehouse;
  readonly notices: string[];
}

const POSTGRES_URL = /^\s*postgres(ql)?:\/\//i;
const DUCKDB_FILE = /\.(duckdb|ddb|db)$/i;
const SOURCES = 'Give a postgres:// URL, a .duckdb file, a data file or a folder of data files.';

/** Opens one PostgreSQL database, or any number of files and folders as one DuckDB database. */
export async function openSources(
  sources: readonly string[],
  options: SourceOptions,
): Promise<OpenedSources> {
  const url = sources.find((source) => POSTGRES_URL.test(source));
  if (url === undefined) return openFiles(sources, options);
  if (new Set(sources).size > 1) {
    const cause = 'A PostgreSQL database cannot be combined with another source.';
    throw new AskbookError('usage', cause, 'Connect to one at a time.');
  }
  return { warehouse: await openPostgres({ ...options, url }), notices: [] };
}

async function openFiles(sources: readonly string[], options: SourceOptions) {
  // Both are keyed by real path, so that a file which is given twice counts once.
  const databases = new Set<string>();
  const files = new Map<string, DataFile>();
  const labels = new Set<string>();
  for (const source of sources) {
    const path = resolve(
      options.cwd,
      source.replace(/^~(?=$|[\\/])/, options.env.HOME ?? homedir()),
    );
    try {
      if (source.trim() === '') throw new AskbookError('usage', 'A source is empty.', SOURCES);
      if (DUCKDB_FILE.test(path)) databases.add(await realpath(path));
      for (const file of DUCKDB_FILE.test(path) ? [] : await findDataFiles(path)) {
        const real = await realpath(file.path);
        files.set(`${real}\0${file.name}`, { ...file, path: real });
      }
    } catch (error) {
      throw error instanceof AskbookError ? error : notFound(source, error);
    }
    labels.add(basename(path));
  }
  const notices: string[] = [];
  const warehouse = await openDuckDb({
    timeZone: options.timeZone,
    signal: options.signal,
    label: [...labels].join(', ') || 'an empty DuckDB database',
    databases: [...databases],
    load: async (scratch) => {
      const loaded = await loadFiles(scratch, [...files.values()], options);
      notices.push(...loaded.notices);
      return loaded.tables;
    },
  });
  return { warehouse, notices };
}

/** The source may be a mistyped URL with a password, so the system's error, which quotes it, is dropped. */
function notFound(source: string, error: unknown): AskbookError {
  const { code } = error as NodeJS.ErrnoException;
  const isAddress = redactSecrets(source) !== source || /^\w{2,}:|:.*@|password\s*=/s.test(source);
  const cause = isAddress
    ? 'The source is neither a file nor a URL that starts with postgres://.'
    : code === 'ENOENT' || code === 'ENOTDIR'
      ? `There is no file or folder ${source}.`
      : `${source} cannot be opened (${code ?? 'unknown error'}).`;
  return new AskbookError('bad-source', cause, SOURCES);
}

import { AskbookError } from '../../protocol/index.js';
import { CombinedWarehouse, openPostgres, openTrino } from '../../warehouse/index.js';
import { findSources, type SourceOptions } from './find-sources.js';
import { LoadedFiles } from './loaded-files.js';

export interface OpenedSources {
  readonly warehouse: CombinedWarehouse;
  readonly files: LoadedFiles;
  readonly notices: string[];
}

const SERVER_URL = /^\s*(postgres(ql)?|trino):\/\//i;

/** Opens files and folders as one DuckDB database, beside at most one server's database. */
export async function openSources(
  sources: readonly string[],
  options: SourceOptions,
  servesRoles = false,
): Promise<OpenedSources> {
  const [url, another] = new Set(sources.filter((source) => SERVER_URL.test(source)));
  if (another !== undefined) {
    const cause = 'Two databases on servers cannot be combined.';
    throw new AskbookError('usage', cause, 'Connect to one at a time.');
  }
  const found = await findSources(
    sources.filter((source) => source !== url),
    options,
  );
  const openServer = /^\s*trino/i.test(url ?? '') ? openTrino : openPostgres;
  const server = url === undefined ? undefined : await openServer({ ...options, url });
  const warehouse = new CombinedWarehouse(server);
  const files = new LoadedFiles(warehouse, { timeZone: options.timeZone, servesRoles });
  try {
    if (server && found.labels.length === 0) return { warehouse, files, notices: [] };
    return { warehouse, files, notices: await files.open(found, options) };
  } catch (error) {
    await warehouse.close();
    throw error;
  }
}

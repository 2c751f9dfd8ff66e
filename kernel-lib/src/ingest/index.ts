import type * as loader from './load-files.js';

export { copyParquet } from './copy-parquet.js';
export { copyToPostgres } from './copy-to-postgres.js';
export { findDataFiles, type DataFile } from './data-files.js';
export { generateData } from './generate-data.js';
export type { RowJudge } from './layout/judge.js';
export type { LoadFilesOptions } from './load-files.js';
export { joinSource, loadOptions, splitSource, type LoadOptions } from './options.js';
export type { IngestedTable } from './publish.js';

export const loadFiles: typeof loader.loadFiles = async (...given) =>
  (await import('./load-files.js')).loadFiles(...given);

export { findDataFiles } from './data-files.js';
export type { DataFile } from './data-files.js';
export { loadFiles } from './load-files.js';
export type { IngestedTable } from './load-files.js';
export { copyToPostgres } from './copy-to-postgres.js';
export type { CopiedTable } from './copy-to-postgres.js';
export { generateData } from './generate-data.js';

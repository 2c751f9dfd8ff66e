import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { throwIfDiskFull } from '../disk/index.js';
import { AskbookError, quoteName, quoteText } from '../protocol/index.js';

interface ParquetTable {
  readonly file: string;
  readonly schema: string;
  readonly name: string;
}

/** The path of a .duckdb file in `folder` with each table in its schema, made once for these files. */
export async function copyParquet(tables: readonly ParquetTable[], folder: string) {
  try {
    const stats = await Promise.all(tables.map(({ file }) => stat(file)));
    const stamp = JSON.stringify([tables, stats.map(({ size, mtimeMs }) => [size, mtimeMs])]);
    const key = createHash('sha256').update(stamp).digest('hex').slice(0, 16);
    const file = join(folder, `set_v1_${key}.duckdb`);
    if (existsSync(file)) return file;
    await mkdir(folder, { recursive: true });
    const drafts = await mkdtemp(join(folder, 'draft-'));
    try {
      await write(tables, join(drafts, 'draft.duckdb'));
      await rename(join(drafts, 'draft.duckdb'), file);
    } finally {
      await rm(drafts, { recursive: true, force: true });
    }
    return file;
  } catch (cause) {
    throwIfDiskFull(cause, `the tables in ${folder}`, 'ASKBOOK_CACHE');
    const reason = `The Parquet files cannot be loaded: ${(cause as Error).message}.`;
    const remedy = `Check that each table has its file, and that you may write to ${folder}.`;
    throw new AskbookError('bad-source', reason, remedy, { cause });
  }
}

async function write(tables: readonly ParquetTable[], database: string): Promise<void> {
  const { DuckDBInstance } = (await import('@duckdb/node-api')).default;
  const instance = await DuckDBInstance.create(database, { autoinstall_known_extensions: 'false' });
  const connection = await instance.connect();
  try {
    for (const { file, schema, name } of tables)
      await connection.run(`CREATE SCHEMA IF NOT EXISTS ${quoteName(schema)};
        CREATE TABLE ${quoteName(schema)}.${quoteName(name)} AS
        FROM read_parquet(${quoteText(file)}, hive_partitioning = false)`);
    await connection.run('CHECKPOINT');
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

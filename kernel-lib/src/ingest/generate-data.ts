import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { throwIfDiskFull } from '../disk/index.js';
import { cacheFolder } from '../egress/index.js';
import { AskbookError } from '../protocol/index.js';
import { isIsoDate } from '../semantic/index.js';
import { runDataScript } from './run-data-script.js';

const DAY_MS = 24 * 3600 * 1000;
// A file is last handed out a day before it may be removed, so none goes as it is being opened.
const REUSED_MS = 2 * DAY_MS;
const KEPT_MS = 3 * DAY_MS;

interface DataRequest {
  /** Path of a file of DuckDB SQL that creates tables. */
  readonly script: string;
  /** YYYY-MM-DD. The script reads it as `getvariable('today')`. */
  readonly today: string;
  readonly signal?: AbortSignal;
}

/** The path of a .duckdb file with the script's tables, made once for each script and day. */
export async function generateData({ script, today, signal }: DataRequest): Promise<string> {
  signal?.throwIfAborted();
  if (!isIsoDate(today))
    throw new AskbookError('usage', `"${String(today)}" is not a date.`, 'Write it as YYYY-MM-DD.');
  const sql = await readScript(script);
  const folder = resolve(cacheFolder(process.env), 'generated');
  const key = createHash('sha256').update(sql).digest('hex').slice(0, 16);
  const file = join(folder, `data_v1_${key}_${today.replaceAll('-', '')}.duckdb`);
  if ((await ageOf(file)) < REUSED_MS) return file;

  const drafts = await makeDraftFolder(folder);
  try {
    const draft = join(drafts, 'draft.duckdb');
    await runDataScript({ name: script, sql, today, file: draft, signal });
    await rename(draft, file).catch(async (error: unknown) => {
      // Windows will not replace the same data that another process has made and opened.
      if ((await ageOf(file)) === Infinity) throw error;
    });
  } catch (error) {
    throwIfDiskFull(error, `the generated data in ${folder}`, 'ASKBOOK_CACHE');
    throw error;
  } finally {
    await rm(drafts, { recursive: true, force: true });
  }
  await removeOld(folder, file);
  return file;
}

async function readScript(script: string): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(script));
  } catch (cause) {
    throw new AskbookError(
      'bad-project',
      `The data script ${script} cannot be read: ${(cause as Error).message}.`,
      'Check its path, and save it as UTF-8.',
      { cause },
    );
  }
}

async function makeDraftFolder(folder: string): Promise<string> {
  try {
    await mkdir(folder, { recursive: true });
    return await mkdtemp(join(folder, 'draft-'));
  } catch (cause) {
    throw new AskbookError(
      'setup-failed',
      `Generated data cannot be written to ${folder}.`,
      'Set ASKBOOK_CACHE to a folder that you can write to.',
      { cause },
    );
  }
}

/** Other days' files, and the drafts of processes that were killed. One in use may refuse to go. */
async function removeOld(folder: string, keep: string): Promise<void> {
  const ours = (await readdir(folder)).filter((name) => /^(data_v\d+_|draft-)/.test(name));
  await Promise.allSettled(
    ours.map(async (name) => {
      const path = join(folder, name);
      if (path !== keep && (await ageOf(path)) > KEPT_MS) await rm(path, { recursive: true });
    }),
  );
}

const ageOf = (path: string): Promise<number> =>
  stat(path).then(
    ({ mtimeMs }) => Date.now() - mtimeMs,
    () => Infinity,
  );

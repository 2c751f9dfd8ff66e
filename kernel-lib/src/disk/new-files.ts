import { lstatSync, renameSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { AskbookError } from '../protocol/index.js';
import { throwIfDiskFull } from './disk-full.js';

export interface NewFile {
  /** From the project's folder. */
  readonly path: string;
  readonly text: string;
}

const DRAFTS = '.askbook-draft-';

/**
 * Writes all of the files, or leaves the folder as it was. Nothing is overwritten. They are written
 * aside and then moved in, in order, so that a kill leaves no half of a file or of a new folder.
 */
export async function writeNewFiles(folder: string, files: readonly NewFile[]): Promise<void> {
  refuseExisting(folder, files);
  const made: string[] = [];
  try {
    const outermost = await mkdir(folder, { recursive: true });
    if (outermost) made.push(outermost);
    const drafts = await mkdtemp(join(folder, DRAFTS));
    made.push(drafts);
    for (const { path, text } of files) {
      await mkdir(dirname(join(drafts, path)), { recursive: true });
      await writeFile(join(drafts, path), text, { flag: 'wx' });
    }
    refuseExisting(folder, files);
    for (const part of new Set(files.map(({ path }) => newPart(folder, path)))) {
      renameSync(join(drafts, part), join(folder, part));
      made.push(join(folder, part));
    }
  } catch (error) {
    await removeAll(made);
    if (error instanceof AskbookError) throw error;
    throwIfDiskFull(error, folder);
    const cause = `${folder} cannot be written to (${(error as NodeJS.ErrnoException).code ?? 'error'}), so nothing was kept.`;
    const remedy = 'Check that it is a folder that you may write to.';
    throw new AskbookError('usage', cause, remedy, { cause: error });
  }
  // Its own, and those of a process that was killed.
  const drafts = (await readdir(folder)).filter((name) => name.startsWith(DRAFTS));
  await removeAll(drafts.map((name) => join(folder, name)));
}

function refuseExisting(folder: string, files: readonly NewFile[]): void {
  const found = files.map(({ path }) => join(folder, path)).find(exists);
  if (found === undefined) return;
  const cause = `${found} exists already, so nothing was written.`;
  throw new AskbookError('usage', cause, 'Move it away, or choose another folder.');
}

/** The outermost folder on the path that is not there yet, or else the file itself. */
function newPart(folder: string, path: string): string {
  return exists(join(folder, dirname(path))) ? path : newPart(folder, dirname(path));
}

function exists(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}

const removeAll = (paths: readonly string[]) =>
  Promise.allSettled(paths.map((path) => rm(path, { recursive: true, force: true })));

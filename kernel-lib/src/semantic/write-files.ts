import { lstat, mkdir, open, rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { AskbookError } from '../protocol/index.js';

export interface NewFile {
  /** From the project's folder. */
  readonly path: string;
  readonly text: string;
}

/** Writes all of the files, in order, or leaves the folder as it was. Nothing is overwritten. */
export async function writeNewFiles(folder: string, files: readonly NewFile[]): Promise<void> {
  for (const { path } of files) {
    if (!(await lstat(join(folder, path)).catch(() => undefined))) continue;
    const cause = `${join(folder, path)} exists already, so nothing was written.`;
    throw new AskbookError('usage', cause, 'Move it away, or choose another folder.');
  }
  const undo: (() => Promise<void>)[] = [];
  try {
    for (const { path, text } of files) {
      const file = join(folder, path);
      await makeFolder(dirname(file), undo);
      const handle = await open(file, 'wx');
      undo.push(() => rm(file));
      await handle.writeFile(text).finally(() => handle.close());
    }
  } catch (error) {
    for (const step of undo.reverse()) await step().catch(() => undefined);
    const cause = `${folder} cannot be written to (${(error as NodeJS.ErrnoException).code ?? 'error'}), so nothing was kept.`;
    const remedy = 'Check that it is a folder that you may write to, and that the disk has room.';
    throw new AskbookError('usage', cause, remedy, { cause: error });
  }
}

async function makeFolder(folder: string, undo: (() => Promise<void>)[]): Promise<void> {
  if (dirname(folder) === folder || (await lstat(folder).catch(() => undefined))) return;
  await makeFolder(dirname(folder), undo);
  await mkdir(folder);
  undo.push(() => rmdir(folder));
}

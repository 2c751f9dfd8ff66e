import { access, constants, mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { replaceFile } from '../../disk/index.js';
import type { Memory } from './memory.js';
import { ownBoard } from './own-board.js';

const THREAD_FILE = /^[\da-f]{64}\.json$/;

/** A file for each thread, which only the server's own account can read. */
export async function folderMemory(folder: string): Promise<Memory> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const fileOf = (key: string) => join(folder, `${key}.json`);
  return {
    board: ownBoard(),
    read: (key) =>
      readFile(fileOf(key), 'utf8').catch((error: unknown) => {
        if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
        throw error;
      }),
    write: (key, text) => replaceFile(fileOf(key), text, { mode: 0o600, fsync: false }),
    async deleteBefore(time) {
      for (const name of (await readdir(folder)).filter((each) => THREAD_FILE.test(each))) {
        const file = join(folder, name);
        if ((await stat(file)).mtime < time) await rm(file, { force: true });
      }
    },
    check: () => access(folder, constants.W_OK),
    close: () => Promise.resolve(),
  };
}

import { PathExt } from '@jupyterlab/coreutils';
import { ContentsManager, ServerConnection, type Contents } from '@jupyterlab/services';

const CHUNK_BYTES = 8 * 2 ** 20;
const CONFLICT = 409;

/**
 * Copies a file to the server, and returns the name that it got. Saving would overwrite, so it is
 * saved as a new untitled file and then renamed, which the server refuses for a name that is taken.
 */
export async function upload(
  contents: Contents.IManager,
  folder: string,
  file: File,
  signal: AbortSignal,
  progress: (message: string) => void,
): Promise<string> {
  // The file browser lists the folder at each change that it hears of, and a listing fails if the
  // file is renamed meanwhile. So it hears of the rename alone.
  const unheard = new ContentsManager({ serverSettings: contents.serverSettings });
  const home = contents.localPath(folder);
  const { path } = await unheard.newUntitled({ path: home, type: 'file', ext: '.upload' });
  try {
    const chunks = Math.ceil(file.size / CHUNK_BYTES);
    for (let at = 0; at < chunks; at++) {
      signal.throwIfAborted();
      progress(`${file.name}: copying, ${Math.floor((100 * at) / chunks)}%`);
      const content = await base64(file.slice(at * CHUNK_BYTES, (at + 1) * CHUNK_BYTES));
      const part = chunks > 1 && { chunk: at === chunks - 1 ? -1 : at + 1 };
      await unheard.save(path, { type: 'file', format: 'base64', content, ...part });
    }
    return await rename(contents, path, home, file.name);
  } catch (error) {
    await contents.delete(path).catch(() => undefined);
    throw error;
  }
}

async function rename(contents: Contents.IManager, path: string, folder: string, wanted: string) {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? wanted : wanted.replace(/(\.\w+)?(\.gz)?$/i, `_${copy}$&`);
    try {
      await contents.rename(path, PathExt.join(folder, name));
      return name;
    } catch (error) {
      const isTaken =
        error instanceof ServerConnection.ResponseError && error.response.status === CONFLICT;
      if (!isTaken) throw error;
    }
  }
}

function base64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,/, ''));
    reader.onerror = () => reject(new Error('It cannot be read. Drop files, not folders.'));
    reader.readAsDataURL(blob);
  });
}

import { open, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { AskbookError } from '../../protocol/index.js';

const EXPORT_OPENING = '{"user_input":';

/**
 * Only an earlier export may be replaced, which keeps every input safe under any of its names.
 * The `records` may not be there yet.
 */
export async function checkRagasFile(file: string, records: readonly string[]): Promise<void> {
  const remedy = 'Give --ragas a file of its own.';
  const [own, ...others] = await Promise.all([file, ...records].map(realName));
  if (others.some((other) => other === own))
    throw new AskbookError(
      'usage',
      `--ragas would overwrite ${file}, which --record writes.`,
      remedy,
    );
  const found = await stat(file).catch(() => undefined);
  // An export of no answers is empty.
  if (!found?.isFile() || found.size === 0) return;
  if ((await openingOf(file).catch(() => '')) !== EXPORT_OPENING)
    throw new AskbookError(
      'usage',
      `--ragas would overwrite ${file}, which is not an earlier export.`,
      remedy,
    );
}

/** Follows the links in as much of the path as exists. */
async function realName(path: string): Promise<string> {
  const folder = dirname(path);
  if (folder === path) return path;
  return realpath(path).catch(async () => join(await realName(folder), basename(path)));
}

async function openingOf(file: string): Promise<string> {
  const handle = await open(file);
  try {
    const bytes = Buffer.alloc(EXPORT_OPENING.length);
    await handle.read(bytes, 0, bytes.length, 0);
    return bytes.toString();
  } finally {
    await handle.close();
  }
}

import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { AskbookError } from '../../protocol/index.js';

/** Writes all of the text or none of it, so that a failure leaves the earlier file as it was. */
export async function writeFile(file: string, text: string, remedy: string, mode?: number) {
  const { default: writeAtomically } = await import('write-file-atomic');
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeAtomically(file, text, { mode });
  } catch (cause) {
    const { code = 'error' } = cause as NodeJS.ErrnoException;
    throw new AskbookError('usage', `${file} cannot be written (${code}).`, remedy, { cause });
  }
}

import { replaceFile, throwIfDiskFull } from '../../disk/index.js';
import { AskbookError } from '../../protocol/index.js';

/** Writes all of the text or none of it, so that a failure leaves the earlier file as it was. */
export async function writeFile(file: string, text: string, remedy: string, mode?: number) {
  try {
    await replaceFile(file, text, { mode });
  } catch (cause) {
    throwIfDiskFull(cause, file);
    const { code = 'error' } = cause as NodeJS.ErrnoException;
    throw new AskbookError('usage', `${file} cannot be written (${code}).`, remedy, { cause });
  }
}

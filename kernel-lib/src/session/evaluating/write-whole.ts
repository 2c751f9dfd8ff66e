import { writeFile } from '../files/write-file.js';

/** For its owner alone: it may hold rows. */
export function writeWhole(file: string, text: string): Promise<void> {
  return writeFile(file, text, 'Choose a place that you may write to.', 0o600);
}

import { writeFile } from '../files/write-file.js';

export function writePage(path: string, html: string): Promise<void> {
  return writeFile(path, html, 'Give --out a place that you can write to.');
}

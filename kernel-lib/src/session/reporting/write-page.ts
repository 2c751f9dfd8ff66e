import { relative, sep } from 'node:path';
import { writeFile } from '../files/write-file.js';

export function writePage(path: string, html: string): Promise<void> {
  return writeFile(path, html, 'Give --out a place that you can write to.');
}

/** With forward slashes, as JupyterLab takes it. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

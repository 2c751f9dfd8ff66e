import { readdir } from 'node:fs/promises';
import type { Completion } from './sql-names.js';

/** Completes the name of a file or folder, written as a magic's words are. */
export async function completePath(text: string, cursor: number): Promise<Completion> {
  const word = /(?:\\ |\S)*$/.exec(text.slice(0, cursor))?.[0] ?? '';
  const path = word.replaceAll('\\ ', ' ');
  const typed = /[^\\/]*$/.exec(path)?.[0] ?? '';
  const folder = path.slice(0, path.length - typed.length);
  const entries = await readdir(folder || '.', { withFileTypes: true }).catch(() => []);
  const matches = entries
    .filter(({ name }) => name.startsWith(typed) && (typed !== '' || !name.startsWith('.')))
    .map((entry) =>
      (folder + entry.name + (entry.isDirectory() ? '/' : '')).replaceAll(' ', '\\ '),
    );
  return { matches, start: cursor - word.length, end: cursor };
}

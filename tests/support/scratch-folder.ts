import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

type Files = Record<string, string | Uint8Array>;

/** A folder with these files, removed when the test ends. */
export function scratchFolder(files: Files = {}, parent?: string) {
  const folder = writeFolder(files, parent);
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A temporary folder with these files, for the caller to remove. Its path has a space in it. */
export function writeFolder(files: Files, parent = tmpdir()) {
  const folder = realpathSync(mkdtempSync(join(parent, 'askbook test-')));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

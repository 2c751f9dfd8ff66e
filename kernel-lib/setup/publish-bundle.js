import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { uptime } from 'node:os';
import { basename, join } from 'node:path';
import { replaceFile } from './replace-file.js';

const LEDGER = 'retired.json';
const KEPT_MS = 3 * 24 * 3600 * 1000;

/**
 * Puts a build in place under running kernels, which load the chunks of their own build as they
 * need them. Entry points go last, and a chunk outlives its build by three days or until a reboot.
 * @param {string} folder
 * @param {{ path: string, contents: Uint8Array, entry: boolean }[]} files
 */
export function publishBundle(folder, files, now = Date.now()) {
  for (const { path, contents } of files.filter((file) => !file.entry)) replaceFile(path, contents);
  for (const { path, contents } of files.filter((file) => file.entry)) {
    replaceFile(path, contents, 0o777);
  }
  const ledger = join(folder, LEDGER);
  /** @type {Record<string, number>} */
  const before = existsSync(ledger) ? JSON.parse(readFileSync(ledger, 'utf8')) : {};
  /** @type {Record<string, number>} */
  const retired = {};
  const current = new Set(files.map(({ path }) => basename(path)));
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (!name.endsWith('.js') || current.has(name)) continue;
    const since = before[name] ?? now;
    if (now - since > Math.min(KEPT_MS, uptime() * 1000)) rmSync(join(folder, name));
    else retired[name] = since;
  }
  replaceFile(ledger, JSON.stringify(retired));
  // A package takes this build's files only.
  replaceFile(join(folder, '.npmignore'), ['*', ...current].join('\n!'));
}

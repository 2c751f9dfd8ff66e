import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const GENERATED =
  /^(\..*|node_modules|dist|lib|__pycache__|.*\.tsbuildinfo|askbook\.pins\.yaml|askbook-reports|Untitled.*)$/;

/**
 * A hash of the names and contents of source files, whatever their dates and wherever `root` is.
 * @param {string} root
 * @param {string[]} sources files and folders, relative to `root`
 */
export function fingerprint(root, sources) {
  const hash = createHash('sha256');
  /** @param {string} source */
  const add = (source) => {
    const path = join(root, source);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile()) {
      const content = contentOf(path);
      hash.update(`${source}\0${content.length}\0`).update(content);
    }
    if (!stats?.isDirectory()) return;
    for (const name of readdirSync(path).sort()) {
      if (!GENERATED.test(name)) add(`${source}/${name}`);
    }
  };
  sources.forEach(add);
  return hash.digest('hex');
}

/**
 * Running a notebook saves its outputs, which no build reads.
 * @param {string} path
 */
function contentOf(path) {
  if (!path.endsWith('.ipynb')) return readFileSync(path);
  /** @type {{ cells: { source: string | string[] }[] }} */
  const { cells } = JSON.parse(readFileSync(path, 'utf8'));
  return JSON.stringify(cells.map(({ source }) => [source].flat().join('')));
}

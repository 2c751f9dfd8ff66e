import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

// Not what using them in a checkout leaves behind: pins, executed copies, reports and state.
const EXAMPLE =
  /^(notebooks\/(?!Untitled)[\w-]+\.ipynb|semantic\/[\w-]+\/(model\/)?[\w-]+\.(yaml|sql))$/;

/**
 * The template notebooks and the example projects, by their paths from the package's folder.
 * @param {string} root
 */
export function exampleFiles(root) {
  return ['notebooks', 'semantic']
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) =>
        [folder, ...name.split(sep)].join('/'),
      ),
    )
    .filter((path) => EXAMPLE.test(path))
    .sort()
    .map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }));
}

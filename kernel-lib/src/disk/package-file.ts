import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A file of `kernel-lib`, found the same way from source and from the bundle. */
export function packageFile(...path: string[]): string {
  const root = dirname(createRequire(import.meta.url).resolve('askbook/package.json'));
  return join(root, 'kernel-lib', ...path);
}

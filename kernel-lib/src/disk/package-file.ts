import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Found the same way from source and from the bundle. */
export function packageRoot(): string {
  return dirname(createRequire(import.meta.url).resolve('askbook/package.json'));
}

/** A file of `kernel-lib`. */
export function packageFile(...path: string[]): string {
  return join(packageRoot(), 'kernel-lib', ...path);
}

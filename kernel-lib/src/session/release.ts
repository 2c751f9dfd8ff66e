import { createRequire } from 'node:module';

/** What the package says of itself. */
export function release(): { readonly version: string; readonly description: string } {
  return createRequire(import.meta.url)('askbook/package.json') as ReturnType<typeof release>;
}

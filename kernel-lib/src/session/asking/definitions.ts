import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Changes whenever one of a project's definition files does. */
export function folderStamp(folder: string | undefined): string {
  if (folder === undefined) return '';
  const models = join(folder, 'model');
  const files = existsSync(models)
    ? readdirSync(models, { recursive: true, encoding: 'utf8' })
    : [];
  return [
    join(folder, 'unavailable.yaml'),
    join(folder, 'specialists.yaml'),
    ...files.map((file) => join(models, file)),
  ]
    .map((file) => {
      const stats = statSync(file, { throwIfNoEntry: false });
      return [file, stats?.mtimeMs, stats?.size].join();
    })
    .join('\n');
}

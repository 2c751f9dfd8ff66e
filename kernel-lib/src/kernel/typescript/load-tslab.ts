import { createRequire } from 'node:module';
import { dirname } from 'node:path';

export type TypeScript = typeof import('@tslab/typescript-for-tslab');
export type Tslab = ReturnType<typeof loadTslab>;

/** Through `require`, because two of these modules have fields that must be set. */
export function loadTslab() {
  const load = createRequire(createRequire(import.meta.url).resolve('tslab/package.json'));
  return {
    ts: load('@tslab/typescript-for-tslab') as TypeScript,
    converter: load('./dist/converter.js') as typeof import('tslab/dist/converter.js'),
    executor: load('./dist/executor.js') as typeof import('tslab/dist/executor.js'),
    inspect: load('./dist/inspect.js') as typeof import('tslab/dist/inspect.js'),
    jupyter: load('./dist/jupyter.js') as typeof import('tslab/dist/jupyter.js'),
    /** The version of Node's types that tslab's own compiler can read. */
    nodeTypes: dirname(load.resolve('@types/node/package.json')),
  };
}

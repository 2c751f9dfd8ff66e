import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { replaceFile } from '../../disk/index.js';
import { cacheFolder } from '../../egress/index.js';
import { inferModel, type InferenceRequest } from '../../grounding/index.js';
import type { SemanticModel } from '../../semantic/index.js';
import { checksum } from '../checksum.js';

const KEPT_MS = 30 * 24 * 3600 * 1000;
/** A bundled file is named after its code and all that it imports. A source file is not. */
const BUILD = import.meta.url.endsWith('.js') ? import.meta.url : undefined;

/**
 * What this build has learnt of the same data, in any process. It is a convenience: if it cannot be
 * read or written, nothing is said.
 */
export class DataCache {
  /** `stamp` changes whenever the data does. Without one, nothing is kept. */
  constructor(private readonly stamp: string | undefined) {}

  async inferModel(request: InferenceRequest): Promise<SemanticModel> {
    const { catalog, tables } = request;
    // A view may read the clock.
    if (tables.length === 0 || tables.some(({ kind }) => kind !== 'table'))
      return inferModel(request);
    let isWhole = true;
    const notify = (notice: string) => {
      isWhole = false;
      request.notify?.(notice);
    };
    const key = [catalog.tables.map(({ schema, name }) => [schema, name]), tables];
    const infer = () => inferModel({ ...request, notify });
    return this.once(key, infer, () => isWhole);
  }

  async once<Value>(
    key: unknown,
    learn: () => Promise<Value>,
    isKept: (value: Value) => boolean,
  ): Promise<Value> {
    if (BUILD === undefined || this.stamp === undefined) return learn();
    const name = checksum(JSON.stringify([BUILD, this.stamp, key]));
    const file = join(cacheFolder(process.env), 'inferred', `${name}.json`);
    const [sum, json = ''] = (await readFile(file, 'utf8').catch(() => '')).split('\n');
    if (sum === checksum(json)) return JSON.parse(json) as Value;
    const value = await learn();
    if (isKept(value)) await keep(file, JSON.stringify(value)).catch(() => undefined);
    return value;
  }
}

async function keep(file: string, json: string): Promise<void> {
  await replaceFile(file, `${checksum(json)}\n${json}`, { mode: 0o600, fsync: false });
  for (const name of await readdir(dirname(file))) {
    const other = join(dirname(file), name);
    if (Date.now() - (await stat(other)).mtimeMs > KEPT_MS) await rm(other);
  }
}

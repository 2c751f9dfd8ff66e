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
 * Infers a model, or reads the one that this build inferred from the same data. `stamp` changes
 * whenever the data does; without one, nothing is kept. A model holds names, keys and joins, and no
 * stored value. The cache is a convenience: if it cannot be read or written, nothing is said.
 */
export async function inferOnce(
  stamp: string | undefined,
  request: InferenceRequest,
): Promise<SemanticModel> {
  const { catalog, tables } = request;
  // A view may read the clock.
  const isFixed = tables.length > 0 && tables.every(({ kind }) => kind === 'table');
  if (BUILD === undefined || stamp === undefined || !isFixed) return inferModel(request);
  const names = catalog.tables.map(({ schema, name }) => [schema, name]);
  const key = checksum(JSON.stringify([BUILD, stamp, names, tables]));
  const file = join(cacheFolder(process.env), 'inferred', `${key}.json`);
  const kept = await read(file).catch(() => undefined);
  if (kept) return kept;

  const gaps: string[] = [];
  const model = await inferModel({ ...request, notify: (notice) => gaps.push(notice) });
  for (const gap of gaps) request.notify?.(gap);
  if (gaps.length === 0) await keep(file, model).catch(() => undefined);
  return model;
}

async function read(file: string): Promise<SemanticModel | undefined> {
  const [sum, json = ''] = (await readFile(file, 'utf8')).split('\n');
  return sum === checksum(json) ? (JSON.parse(json) as SemanticModel) : undefined;
}

async function keep(file: string, model: SemanticModel): Promise<void> {
  const json = JSON.stringify(model);
  await replaceFile(file, `${checksum(json)}\n${json}`, { mode: 0o600, fsync: false });
  for (const name of await readdir(dirname(file))) {
    const other = join(dirname(file), name);
    if (Date.now() - (await stat(other)).mtimeMs > KEPT_MS) await rm(other);
  }
}

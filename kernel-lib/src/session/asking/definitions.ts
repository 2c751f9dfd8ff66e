import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { UnavailableMetric } from '../../grounding/index.js';
import { loadModel, readYaml, type SemanticModel } from '../../semantic/index.js';
import { SPECIALISTS_FILE } from './specialists-file.js';

const UNAVAILABLE_FILE = 'unavailable.yaml';

const registrySchema = z.strictObject({
  version: z.literal(1).optional(),
  unavailable: z
    .array(
      z.strictObject({
        name: z.string(),
        synonyms: z.array(z.string()).default([]),
        redirect: z.string(),
      }),
    )
    .default([]),
});

export async function loadDefinitions(
  folder: string | undefined,
): Promise<{ model: SemanticModel; unavailable: UnavailableMetric[] }> {
  if (folder === undefined) return { model: { cubes: [] }, unavailable: [] };
  const registry = join(folder, UNAVAILABLE_FILE);
  const { unavailable } = existsSync(registry)
    ? await readYaml(registry, registrySchema)
    : { unavailable: [] };
  return { model: await loadModel(folder), unavailable };
}

/** Changes whenever one of a project's definition files does. */
export function definitionsStamp(folder: string | undefined): string {
  if (folder === undefined) return '';
  const models = join(folder, 'model');
  const files = existsSync(models)
    ? readdirSync(models, { recursive: true, encoding: 'utf8' })
    : [];
  return [
    join(folder, UNAVAILABLE_FILE),
    join(folder, SPECIALISTS_FILE),
    ...files.map((file) => join(models, file)),
  ]
    .map((file) => {
      const stats = statSync(file, { throwIfNoEntry: false });
      return [file, stats?.mtimeMs, stats?.size].join();
    })
    .join('\n');
}

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { replaceFile } from '../../disk/index.js';
import { cacheFolder, type Endpoint } from '../../egress/index.js';

const limitSchema = z.object({
  version: z.literal(1),
  kind: z.enum(['daily-cap', 'rate-limit']),
  until: z.number(),
});

export type Limit = Omit<z.output<typeof limitSchema>, 'version'>;

/** A limit belongs to one key's use of one model. The name gives neither away. */
function fileOf({ url, model, key }: Endpoint, env: NodeJS.ProcessEnv): string {
  const name = createHash('sha256')
    .update(JSON.stringify([url, model, key]))
    .digest('hex');
  return join(cacheFolder(env), 'limits', `${name.slice(0, 24)}.json`);
}

/** The limit that any process has met, until it resets. */
export async function limitInForce(
  endpoint: Endpoint,
  env: NodeJS.ProcessEnv,
): Promise<Limit | undefined> {
  const limit = await readFile(fileOf(endpoint, env), 'utf8')
    .then((text) => limitSchema.parse(JSON.parse(text)))
    .catch(() => undefined);
  return limit && limit.until > Date.now() ? limit : undefined;
}

/** Failing to write it costs only one more refused request. */
export async function rememberLimit(endpoint: Endpoint, env: NodeJS.ProcessEnv, limit: Limit) {
  const text = JSON.stringify({ version: 1, ...limit });
  await replaceFile(fileOf(endpoint, env), text).catch(() => undefined);
}

import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDiskFull } from '../disk/index.js';
import { AskbookError } from '../protocol/index.js';
import { hubFailure, hubGet, HubRefusal, type HubFile, type HubOptions } from './hub.js';

interface DownloadOptions extends HubOptions {
  /** Called with how much of the file is here. */
  readonly onBytes: (bytes: number) => void;
}

const FRUITLESS_TRIES = 4;

const sizeOf = async (path: string): Promise<number> =>
  (await stat(path).catch(() => undefined))?.size ?? -1;

async function isIntact(path: string, file: HubFile, signal?: AbortSignal): Promise<boolean> {
  if ((await sizeOf(path)) !== file.bytes) return false;
  const hash =
    file.digest.kind === 'git'
      ? createHash('sha1').update(`blob ${file.bytes}\0`)
      : createHash('sha256');
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 1 << 20 })) {
    hash.update(chunk as Buffer);
  }
  return hash.digest('hex') === file.digest.hex;
}

async function fetchRest(file: HubFile, partial: string, from: number, options: DownloadOptions) {
  const path = `${file.repository}/resolve/main/${encodeURIComponent(file.name)}`;
  const range = from > 0 ? { range: `bytes=${from}-` } : undefined;
  const response = await hubGet(file.repository, path, options, range);
  // A server may ignore the range and send everything.
  const resumed = response.status === 206;
  let bytes = resumed ? from : 0;
  await pipeline(
    async function* () {
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        yield chunk;
        options.onBytes((bytes += chunk.length));
      }
    },
    createWriteStream(partial, { flags: resumed ? 'a' : 'w' }),
  );
  if (bytes < file.bytes) throw new Error('the connection closed early');
}

/** Downloads into `folder`, resuming an earlier try. The file appears only once it is verified. */
export async function downloadHubFile(
  file: HubFile,
  folder: string,
  options: DownloadOptions,
): Promise<string> {
  const { signal } = options;
  const target = join(folder, file.name);
  if (await isIntact(target, file, signal)) return target;
  // Named by digest, so that a file changed on the hub never continues its older self.
  const partial = join(folder, `${file.digest.hex}.partial`);
  let furthest = await sizeOf(partial);
  for (let fruitless = 0; furthest < file.bytes;) {
    let failure: unknown;
    await fetchRest(file, partial, await sizeOf(partial), options).catch((error: unknown) => {
      if (isDiskFull(error)) throw error;
      failure = error;
    });
    const reached = await sizeOf(partial);
    fruitless = reached > furthest ? 0 : fruitless + 1;
    furthest = Math.max(furthest, reached);
    if (signal?.aborted || failure instanceof HubRefusal || fruitless === FRUITLESS_TRIES) {
      throw hubFailure(file.name, failure, signal);
    }
    await sleep(500 * fruitless ** 2);
  }
  if (!(await isIntact(partial, file, signal))) {
    await rm(partial, { force: true });
    const cause = `${file.name} arrived damaged: its checksum is not the one that the hub lists.`;
    throw new AskbookError('download-failed', cause, 'Run the command again.');
  }
  await rename(partial, target);
  return target;
}

import { createReadStream, createWriteStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { fileTypeFromBuffer } from 'file-type';
import prettyBytes from 'pretty-bytes';
import { LIMITS } from '../limits.js';
import { emptyFile, tooLarge, unreadable } from '../refusals.js';
import type { Load } from '../scratch.js';

export interface OpenedFile {
  /** The file itself, or an unpacked copy. */
  readonly path: string;
  readonly size: number;
  readonly start: Buffer;
  /** What its bytes say that it is, as an extension. Text has none, or a chance one. */
  readonly kind: string | undefined;
}

const START_BYTES = 256 * 1024;

export async function openFile(load: Load, path = load.file.path): Promise<OpenedFile> {
  const stats = await stat(path);
  const { size } = stats;
  if (!stats.isFile()) throw unreadable(load, 'it is not a regular file', 'Save the data to one.');
  if (size === 0) throw emptyFile(load);
  const handle = await open(path);
  const start = Buffer.alloc(Math.min(size, START_BYTES));
  await handle.read(start, 0, start.length, 0).finally(() => handle.close());
  const kind = (await fileTypeFromBuffer(start).catch(() => undefined))?.ext;
  if (kind !== 'parquet') checkSize(load, size);
  const isPacked = kind === 'gz' && path === load.file.path;
  return isPacked ? openFile(load, await gunzip(load)) : { path, size, start, kind };
}

function checkSize(load: Load, size: number): void {
  if (size <= LIMITS.textBytes) return;
  throw tooLarge(load, `the limit is ${prettyBytes(LIMITS.textBytes, { binary: true })}`);
}

async function gunzip(load: Load): Promise<string> {
  const copy = load.temporaryFile();
  let size = 0;
  load.progress('unpacking');
  await pipeline(
    createReadStream(load.file.path),
    createGunzip({ chunkSize: 2 ** 20 }),
    async function* (chunks: AsyncIterable<Buffer>) {
      for await (const chunk of chunks) {
        checkSize(load, (size += chunk.length));
        yield chunk;
      }
    },
    createWriteStream(copy),
    { signal: load.signal },
  );
  return copy;
}

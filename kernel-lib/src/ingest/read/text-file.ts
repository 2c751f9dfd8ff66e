import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { offer } from '../options.js';
import { unreadable } from '../refusals.js';
import { shown } from '../report.js';
import type { Load } from '../scratch.js';
import { encodingOf } from './encoding.js';
import type { OpenedFile } from './open-file.js';

export interface TextFile extends OpenedFile {
  readonly encoding: string;
  /** Its first part, decoded. */
  readonly head: string;
}

const CHUNK_BYTES = 2 ** 20;
const HEAD_LINES = 300;

/** With `byStart`, a file that starts as UTF-8 is taken for that, for a reader that checks it. */
export async function openText(load: Load, file: OpenedFile, byStart = false): Promise<TextFile> {
  const encoding =
    load.file.options.encoding ??
    (await encodingOf(load, file.path, byStart ? file.start.length : undefined));
  const decoder = await decoderFor(load, encoding);
  return { ...file, encoding, head: decoder(file.start) };
}

async function decoderFor(load: Load, encoding: string): Promise<(bytes: Buffer) => string> {
  const { default: iconv } = await import('iconv-lite');
  const isKnown: boolean = iconv.encodingExists(encoding);
  if (!isKnown) {
    const remedy = `Name its encoding, as in ${offer('encoding', 'windows-1252')}.`;
    throw unreadable(load, `the encoding ${shown(encoding)} is not known`, remedy);
  }
  const decoder = iconv.getDecoder(encoding);
  return (bytes) => decoder.write(bytes);
}

/** Copies the text as UTF-8. `rewrite` is given whole lines, each ending in a line feed. */
export async function transcode(
  load: Load,
  file: TextFile,
  rewrite = (lines: string) => lines,
  { onlyHead = false } = {},
): Promise<string> {
  const copy = load.temporaryFile();
  const decode = await decoderFor(load, file.encoding);
  // Fixed-width exports pad with NUL, and DOS ends a file with Ctrl-Z.
  const tidy = (lines: string) =>
    rewrite(
      lines
        .replace(/(?<!\r)\r+\n|\r/g, '\n')
        .replaceAll('\0', '')
        .replaceAll('\x1a', ''),
    );
  async function* lines(chunks: AsyncIterable<Buffer> | Iterable<Buffer>) {
    let [rest, done] = ['', 0];
    for await (const chunk of chunks) {
      const text = decode(chunk);
      if (text.includes('\uFFFD') && !chunk.includes('\uFFFD')) refuseMixed(load, file);
      // A carriage return at the very end may be half of a line end.
      const end =
        text.lastIndexOf('\n') + 1 || text.replace(/(?<!\r)\r+$/, '').lastIndexOf('\r') + 1;
      if (end > 0) yield tidy(rest + text.slice(0, end));
      rest = end > 0 ? text.slice(end) : rest + text;
      done += chunk.length;
      if (done % (16 * CHUNK_BYTES) === 0)
        load.progress(`decoding, ${Math.floor((100 * done) / file.size)}%`);
    }
    if (rest && !onlyHead) yield tidy(`${rest}\n`);
  }
  const source = onlyHead
    ? [firstLines(file.start)]
    : createReadStream(file.path, { highWaterMark: CHUNK_BYTES });
  await pipeline(lines(source), createWriteStream(copy), { signal: load.signal });
  return copy;
}

function firstLines(bytes: Buffer): Buffer {
  let end = 0;
  for (let line = 0; line < HEAD_LINES; line += 1)
    end = bytes.indexOf('\n', end) + 1 || bytes.length;
  return bytes.subarray(0, end);
}

function refuseMixed(load: Load, { encoding }: TextFile): void {
  if (load.file.options.encoding !== undefined || /^UTF-(16|32)/i.test(encoding)) return;
  const remedy = `Name its encoding, as in ${offer('encoding', 'windows-1252')}.`;
  throw unreadable(load, `not all of it is ${encoding} text`, remedy);
}

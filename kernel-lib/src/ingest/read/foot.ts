import { createReadStream } from 'node:fs';
import { chmod, constants, copyFile, open, stat, truncate, writeFile } from 'node:fs/promises';
import { parseCsv } from 'hucre/csv';
import type { Load } from '../scratch.js';
import { EMPTY_LINE, END_LINE, type Grid, type Row } from './grid.js';

const TAIL_BYTES = 2 ** 16;
const MOST_LINES = 30;

/** A file cut in two, above its closing totals and notes. */
interface Parted {
  readonly body: string;
  readonly foot?: Grid;
}

/** Cuts the file at the first of its last lines that `startsFoot` picks, if there is one. */
export async function partFoot(
  load: Load,
  grid: Grid,
  startsFoot: (row: Row) => boolean,
): Promise<Parted> {
  const { path, delimiter } = grid;
  const { size } = await stat(path);
  const handle = await open(path);
  const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
  await handle.read(tail, 0, tail.length, size - tail.length).finally(() => handle.close());
  // As Latin-1, a character is a byte. The first line may be only the end of one.
  const raw = tail
    .toString('latin1')
    .split(/(?<=\n)/)
    .slice(1)
    .slice(-MOST_LINES);
  const lines = raw.map((line) =>
    Buffer.from(line, 'latin1')
      .toString()
      .replace(/\r?\n$/, ''),
  );
  // Where a quoted value has a line break, a line is no row.
  if (lines.some((line) => /[\r\uFFFD]/.test(line) || line.split('"').length % 2 === 0))
    return { body: path };
  const isEmpty = (line: string) => line === '' || line === EMPTY_LINE;
  let first = lines.findIndex((line) => {
    const cells = (parseCsv(line, { delimiter })[0] ?? []).map(
      (cell) => String(cell ?? '') || null,
    );
    return !isEmpty(line) && startsFoot({ row: 0, fields: cells.length, cells });
  });
  if (first < 0) return { body: path };
  while (first > 0 && isEmpty(lines[first - 1] ?? '')) first -= 1;

  const [body, foot] = [load.temporaryFile(), load.temporaryFile()];
  await copyFile(path, body, constants.COPYFILE_FICLONE);
  // The copy has the file's mode, which may be read-only.
  await chmod(body, 0o600);
  await truncate(body, size - raw.slice(first).join('').length);
  const marked = lines.slice(first).map((line) => line || EMPTY_LINE);
  await writeFile(foot, [...marked, ...(grid.sheet ? [] : [END_LINE]), ''].join('\n'));
  return { body, foot: { ...grid, path: foot } };
}

export async function countLines(load: Load, path: string): Promise<number> {
  let [count, isOpen] = [0, false];
  const chunks = createReadStream(path, { highWaterMark: 2 ** 20, signal: load.signal });
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) count += 1;
    isOpen = chunk.at(-1) !== 10;
  }
  return count + Number(isOpen);
}

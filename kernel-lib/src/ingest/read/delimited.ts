import { appendFile, open } from 'node:fs/promises';
import { groupBy } from '../../protocol/index.js';
import type { Load } from '../scratch.js';
import { EMPTY_LINE, END_LINE, type Grid } from './grid.js';
import { transcode, type TextFile } from './text-file.js';

const NAMED: Readonly<Record<string, string>> = { tab: '\t', space: ' ' };

export const delimiterName = (delimiter: string) =>
  Object.keys(NAMED).find((name) => NAMED[name] === delimiter) ?? `"${delimiter}"`;

/** A delimited file as a grid: all of it, or only the whole lines of its first part. */
export async function delimitedGrid(load: Load, file: TextFile, onlyHead = false): Promise<Grid> {
  const unquoted = file.head.replace(/"[^"]*"/g, 'q').split(/[\r\n]+/, 200);
  // A first line of sep=; tells a spreadsheet the delimiter.
  const given = load.file.options.delimiter ?? /^"?sep=(.)"?$/im.exec(file.head.slice(0, 9))?.[1];
  const delimiter = given ? (NAMED[given] ?? given) : likeliestDelimiter(unquoted);
  const markEmpty = (lines: string) => lines.replace(/(?<=^|\n)\n/g, `${EMPTY_LINE}\n`);
  const path = await transcode(load, file, markEmpty, { onlyHead });
  await appendFile(path, `${END_LINE}\n`);
  return {
    path,
    delimiter,
    width: Math.max(...unquoted.map((line) => line.split(delimiter).length)),
    endsInLineBreak: onlyHead || (await endsInLineBreak(file)),
  };
}

/** The mark that parts the most lines alike. Titles and notes differ, so the first line proves nothing. */
function likeliestDelimiter(all: readonly string[]): string {
  // Beside another mark, commas that stand only between digits belong to numbers.
  const lines = all.map((line) =>
    /[;\t|]/.test(line) && !/(?<!\d),|,(?!\d)/.test(line) ? line.replaceAll(',', '') : line,
  );
  const [best] = [',', ';', '\t', '|']
    .flatMap((mark) =>
      [...groupBy(lines, (line) => line.split(mark).length)]
        .filter(([cells]) => cells > 1)
        .map(([cells, alike]) => ({ mark, cells, lines: alike.length })),
    )
    .sort((a, b) => b.lines - a.lines || b.cells - a.cells);
  return best?.mark ?? ',';
}

async function endsInLineBreak({ path, size }: TextFile): Promise<boolean> {
  const handle = await open(path);
  const end = Buffer.alloc(Math.min(size, 2));
  await handle.read(end, 0, end.length, size - end.length).finally(() => handle.close());
  return /[\r\n]/.test(end.toString('latin1'));
}

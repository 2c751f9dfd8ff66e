import { rangesOf } from '../option-values.js';
import { firstRows, STAGED, type Grid } from '../read/grid.js';
import { unreadable } from '../refusals.js';
import { selectRow, type Load } from '../scratch.js';
import { isBlank, isValue, toLine, type Line } from './cells.js';
import { findHeader, type Header } from './find-header.js';
import type { Region } from './region.js';
import { shapeOf } from './shape.js';
import { splitTables } from './split-tables.js';

/** The tables in the staged rows, from the top. */
export async function findRegions(load: Load, grid: Grid, width: number): Promise<Region[]> {
  const { headerRow, lastRow: givenEnd } = load.file.options;
  const [count = 0] = await selectRow<number>(load, `SELECT count(*)::INT FROM ${STAGED}`);
  const end = Math.min(count, Number(givenEnd ?? Infinity));
  const [[first, last] = [1, 0]] = headerRow === 'none' ? [] : rangesOf(headerRow);
  if (last > end) {
    throw unreadable(load, `it has no row ${last}`, `Give a header row from 1 to ${end}.`);
  }
  const lines = (await firstRows(load, width, first)).filter(({ row }) => row <= end).map(toLine);
  const merges = grid.sheet?.merges ?? [];
  const parts = headerRow === undefined ? splitTables(lines) : [lines];
  const regions: Region[] = [];
  let preamble: Line[] = [];
  for (const part of parts.filter((each) => !each.every(isBlank))) {
    const shape = shapeOf(part);
    const given = part.filter(({ row }) => row <= last);
    const header: Header =
      headerRow === undefined
        ? findHeader(part, shape, merges)
        : { lines: given, naming: given, firstDataRow: last + 1 };
    const top = header.lines[0]?.row ?? header.firstDataRow;
    const sample = part.filter(({ row }) => row >= header.firstDataRow);
    const isLast = part === parts.at(-1);
    if (!isLast && regions.length === 0 && isPreamble(header, sample)) {
      preamble.push(...part);
      continue;
    }
    const titles = [...preamble, ...part.filter(({ row }) => row < top)].filter(
      (line) => !isBlank(line),
    );
    const lastRow = isLast ? end : (part.at(-1)?.row ?? end);
    regions.push({ width, header, shape, titles, sample, lastRow, merges, isSheet: !!grid.sheet });
    preamble = [];
  }
  return regions;
}

/** An export's details, such as its account and period, are labelled values and not a table. */
function isPreamble(header: Header, rows: readonly Line[]): boolean {
  const present = rows.filter(({ filled }) => filled.length > 1);
  const withValues = present.filter(({ kinds }) => kinds.some(isValue));
  const isLabelled = present.some(({ cells }) => cells.some((cell) => cell?.endsWith(':')));
  if (present.length > 20) return false;
  return (
    header.lines.length === 0 || isLabelled || withValues.length < Math.max(2, 0.8 * present.length)
  );
}

import type { Merge } from '../read/grid.js';
import { written, type Line } from './cells.js';

/** A ruled line, or the JSON that a survey tool puts under its questions. */
const NO_NAME = /^([-=*_~]{2,}|\{".*\})$/s;

/** `StartDate` above `Start Date` says one thing. */
function distinct(parts: readonly string[]): string[] {
  const squeezed = parts.map((part) => part.toLowerCase().replace(/[ _]/g, ''));
  return parts.filter((_, at) => squeezed.indexOf(squeezed[at] ?? '') === at);
}

/** Each column's name from the header's rows, top down. A group's name covers its columns. */
export function joinNames(lines: readonly Line[], merges: readonly Merge[]): string[] {
  const rows = lines.map((line) => {
    const texts = line.cells.map((cell) =>
      NO_NAME.test(cell ?? '') && lines.length > 1 ? '' : written(cell),
    );
    const own = merges.filter(
      ({ firstRow, lastRow }) => firstRow <= line.row && line.row <= lastRow,
    );
    for (const { firstColumn, lastColumn } of own) {
      texts.fill(texts[firstColumn] ?? '', firstColumn, lastColumn + 1);
    }
    return { texts, isMerged: own.some(({ firstColumn, lastColumn }) => lastColumn > firstColumn) };
  });
  // Without merged cells, a group reaches to the next name in its row or in a row above.
  for (const [level, { texts, isMerged }] of rows.slice(0, -1).entries()) {
    const isNamed = (at: number) => rows.slice(level + 1).some((row) => row.texts[at]);
    for (let at = 1; at < texts.length && !isMerged; at += 1) {
      const startsGroup = rows.slice(0, level).some((row) => row.texts[at] !== row.texts[at - 1]);
      if (!texts[at] && isNamed(at) && isNamed(at - 1) && !startsGroup)
        texts[at] = texts[at - 1] ?? '';
    }
  }
  return (lines[0]?.cells ?? []).map((_, at) =>
    distinct(rows.flatMap(({ texts }) => texts[at] || [])).join(' '),
  );
}

/** How many of these columns have a blank or repeated name. */
export function defects(names: readonly string[], columns: readonly number[]): number {
  return columns.length - new Set(columns.flatMap((at) => names[at]?.toLowerCase() || [])).size;
}

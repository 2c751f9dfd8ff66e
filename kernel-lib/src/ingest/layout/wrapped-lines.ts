import { groupBy } from '../../protocol/index.js';
import { keyOf, STAGED } from '../read/grid.js';
import type { Load } from '../scratch.js';
import { namesDescription } from '../types/column-names.js';
import { isValue, type Line } from './cells.js';
import { joinNames } from './header-names.js';
import { isAmong, type Region } from './region.js';
import { isLone, isNote, leadOf } from './signs.js';
import type { Verdicts } from './verdicts.js';

/** A statement runs a long description on into the next rows, and leaves their other cells empty. */
export function findWrappedLines(lines: readonly Line[], region: Region, verdicts: Verdicts): void {
  const { header, merges, shape } = region;
  const names = joinNames(header.naming, merges);
  const [dated, amount] = [shape.kinds.indexOf('date'), shape.kinds.indexOf('number')];
  if (dated < 0 || amount < 0) return;
  const candidates = lines.flatMap((line, at) => {
    const [column = 0] = line.filled;
    const isCandidate =
      isLone(line) && namesDescription(names[column] ?? '') && !verdicts.dropped.has(line);
    return isCandidate ? { line, column, above: lines[at - 1] } : [];
  });
  // Where the table opens with such a row, they are headings.
  if (!candidates[0]?.above?.kinds.some(isValue)) return;
  for (const { line, column, above } of candidates) {
    if (above?.row !== line.row - 1 || !above.cells[column]) continue;
    const reason = verdicts.dropped.get(above);
    const goesOn = reason ? reason === 'wrapped line' : above.kinds.some(isValue);
    const closes = line.row === region.lastRow && isNote(line);
    if (goesOn && !closes && !leadOf(line).endsWith(':')) verdicts.drop(line, 'wrapped line');
  }
}

/** Adds each wrapped line to the staged cell that it continues. */
export async function joinWrappedLines(load: Load, verdicts: Verdicts): Promise<void> {
  const wrapped = verdicts.droppedAs('wrapped line');
  for (const [column = 0, lines] of groupBy(wrapped, ({ filled }) => filled[0])) {
    const key = keyOf(column);
    // In a run of rows, the row less its place in the list is the same.
    await load.connection.run(
      `UPDATE ${STAGED} SET ${key} = ${key} || ' ' || rest FROM (
         SELECT min(row) - 1 AS owner, string_agg(${key}, ' ' ORDER BY row) AS rest
         FROM (SELECT row, ${key}, row - row_number() OVER (ORDER BY row) AS run
               FROM ${STAGED} WHERE ${isAmong(lines)})
         GROUP BY run) WHERE row = owner`,
    );
  }
}

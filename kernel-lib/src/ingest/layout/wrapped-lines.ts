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
  const described = names.findIndex(namesDescription);
  if (verdicts.hasAllRows && findLateAmounts(lines, { dated, described }, verdicts)) return;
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

/** Some statements put the amount on a description's last line. True if this one does. */
function findLateAmounts(
  lines: readonly Line[],
  { dated, described }: { dated: number; described: number },
  verdicts: Verdicts,
): boolean {
  const records: Line[][] = [];
  let open: Line[] = [];
  for (const line of lines) {
    const { cells, kinds, filled } = line;
    const goesOn = filled.every((at) => at === described || kinds[at] === 'number');
    if (verdicts.dropped.has(line) || !cells[described]) open = [];
    else if (goesOn) open.push(line);
    else open = [line];
    if (!kinds.includes('number')) continue;
    if (open.length > 1) records.push(open);
    open = [];
  }
  // Once, it may be an entry that has no amount, such as the opening of the account.
  if (records.filter(([first]) => first?.cells[dated]).length < 2) return false;
  for (const [first, ...rest] of records) {
    if (first) verdicts.records.add(first);
    for (const line of rest) verdicts.drop(line, 'wrapped line');
  }
  return true;
}

/** Adds each wrapped line's cells to the staged row that it continues. */
export async function joinWrappedLines(load: Load, verdicts: Verdicts): Promise<void> {
  const lines = verdicts.droppedAs('wrapped line');
  const keys = [...new Set(lines.flatMap(({ filled }) => filled))].map(keyOf);
  if (keys.length === 0) return;
  const joined = keys.map((key) => `${key} = nullif(concat_ws(' ', ${key}, rest_${key}), '')`);
  const rests = keys.map((key) => `string_agg(${key}, ' ' ORDER BY row) AS rest_${key}`);
  // In a run of rows, the row less its place in the list is the same.
  await load.connection.run(
    `UPDATE ${STAGED} SET ${joined.join()} FROM (
       SELECT min(row) - 1 AS owner, ${rests.join()}
       FROM (SELECT *, row - row_number() OVER (ORDER BY row) AS run
             FROM ${STAGED} WHERE ${isAmong(lines)})
       GROUP BY run) WHERE row = owner`,
  );
}

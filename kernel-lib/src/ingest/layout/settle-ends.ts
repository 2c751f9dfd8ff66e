import { countLines } from '../read/foot.js';
import type { Report } from '../report.js';
import type { Load } from '../scratch.js';
import { describeVerdicts } from './describe-layout.js';
import { endLines, type TypedTable } from './end-lines.js';
import type { Region } from './region.js';
import type { Reason } from './verdicts.js';
import { weighRows } from './weigh-rows.js';

const CLOSING: readonly Reason[] = ['total', 'note', 'empty row'];

/**
 * Weighs the ends of a table that was typed while it was read from `path`, and drops the totals and
 * notes that close it. False if anything else is found, on which all the rows must have a say.
 */
export async function settleEnds(
  load: Load,
  head: Region,
  table: TypedTable & { readonly path: string },
  report: Report,
): Promise<boolean> {
  const { lines, lastRow } = await endLines(load, head, table);
  const verdicts = weighRows(load, lines, { ...head, lastRow: lines.at(-1)?.row ?? lastRow });
  const { dropped, doubts, needsAllRows } = verdicts;
  if (needsAllRows || doubts.size > 0) return false;
  if (dropped.size === 0) return !table.hasFoot;
  const end = lines.findLast((line) => !dropped.has(line))?.row ?? Infinity;
  const isClosing = [...dropped].every(([{ row }, why]) => row > end && CLOSING.includes(why));
  // The reader passes over empty lines, and a notice must give the rows' true numbers.
  if (!isClosing || end > lastRow || (await countLines(load, table.path)) !== lastRow) return false;
  const kept = end - head.header.firstDataRow + 1;
  await load.connection.run(`DELETE FROM ${table.relation} WHERE rowid >= ${kept}`);
  describeVerdicts(verdicts, report);
  return true;
}

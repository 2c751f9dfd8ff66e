import { counted } from '../../semantic/index.js';
import { offer } from '../options.js';
import { keysOf, type Grid } from '../read/grid.js';
import { unreadable } from '../refusals.js';
import type { Report } from '../report.js';
import { selectRow, type Load } from '../scratch.js';
import type { Region } from './region.js';

/** In a text file, a line of another length has its values in the wrong columns, or lacks some. */
export async function checkLines(
  load: Load,
  grid: Grid,
  { header, width, lastRow, titles, sample }: Region,
  rows: string,
  report: Report,
): Promise<void> {
  const { keepRows, delimiter } = load.file.options;
  if (grid.sheet || keepRows === 'all') return;
  const isSplitNumber = ({ cells }: (typeof sample)[number]) => /^-?\d+,\d+$/.test(cells.join());
  if (
    header.lines.length === 0 &&
    titles.length === 1 &&
    !delimiter &&
    sample.every(isSplitNumber)
  ) {
    const why = 'it has one name above two columns, so its commas may be decimal commas';
    throw unreadable(
      load,
      why,
      `If they are, say ${offer('delimiter', 'tab')}. If not, --header-row none.`,
    );
  }
  const fields =
    Math.max(0, ...header.lines.map((line) => line.fields)) || (sample[0]?.fields ?? width);
  const beyond = `coalesce(${[...keysOf(width).slice(fields), 'NULL'].join()}) IS NOT NULL`;
  const [count = 0, long = 0, firstLong, short = 0, firstShort] = await selectRow<number>(
    load,
    `SELECT count(*)::INT AS n, count_if(${beyond})::INT AS long, min(row) FILTER (${beyond}) AS first_long,
       count_if(fields < ${fields})::INT AS short, min(row) FILTER (fields < ${fields}) AS first_short FROM ${rows}`,
  );
  if (long > 0 && header.lines.length + count - long > long) {
    throw unreadable(
      load,
      `row ${firstLong} has more than the ${counted(fields, 'value')} of the others, so its values may be in the wrong columns`,
      `Put quotes around a value that holds the delimiter, or say ${offer('drop-rows', String(firstLong))} or --keep-rows all.`,
    );
  }
  if (long > 0)
    report.caveat(
      `The rows have more values than the header has names, so check which name is whose.`,
    );
  if (short === 1 && firstShort === lastRow && grid.endsInLineBreak === false && count > 1) {
    throw unreadable(
      load,
      `it is cut off in row ${lastRow}`,
      `Download or export it again, or load what there is with ${offer('last-row', String(lastRow - 1))}.`,
    );
  }
  if (short > 0 && short < count / 2) {
    report.notice(
      `${counted(short, 'row')} had too few values, first row ${firstShort}: the last columns are empty there.`,
    );
  }
}

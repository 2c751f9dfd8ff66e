import { distinctNames } from '../../protocol/index.js';
import { LIMITS } from '../limits.js';
import { offer } from '../options.js';
import { keyOf, keysOf, type Grid } from '../read/grid.js';
import { shown, type Report } from '../report.js';
import { selectRow, type Load } from '../scratch.js';
import type { TextColumn } from '../types/profile-column.js';
import { bodyLines } from './body.js';
import { checkLines } from './check-lines.js';
import { describeHeader, describeVerdicts } from './describe-layout.js';
import { groupColumns } from './group-labels.js';
import { joinNames } from './header-names.js';
import { judgeDoubts } from './judge.js';
import { keptRows, SECTION } from './kept-rows.js';
import type { Region } from './region.js';
import { weighRows } from './weigh-rows.js';
import { joinWrappedLines } from './wrapped-lines.js';

export interface Layout {
  /** SQL for the rows of data. */
  readonly rows: string;
  readonly narrowed: (key: string) => string;
  readonly columns: readonly TextColumn[];
  /** True when every row under the header is data, as it stands. */
  readonly isPlain: boolean;
}

/** Decides which rows of a region are data, and what its columns are called. */
export async function layOut(
  load: Load,
  grid: Grid,
  region: Region,
  report: Report,
): Promise<Layout> {
  const { header, merges } = region;
  let lines = load.file.options.keepRows === 'all' ? [] : await bodyLines(load, region);
  let verdicts = weighRows(load, lines, region);
  if (verdicts.needsAllRows && region.lastRow <= LIMITS.suspectRows) {
    lines = await bodyLines(load, region, true);
    verdicts = weighRows(load, lines, region);
  }
  await judgeDoubts(load, region, lines, verdicts, report);
  describeHeader(region, report);
  describeVerdicts(verdicts, report);

  const given = joinNames(header.naming, merges);
  const { groups, doubted } = groupColumns(load, region, given, lines, verdicts);
  await joinWrappedLines(load, verdicts);
  const source = await keptRows(load, region, verdicts, groups);
  const rows = `(FROM ${source})`;
  await checkLines(load, grid, region, rows, report);
  const columns = await namedColumns(load, region, given, rows, report);
  const nameAt = (at: number) => columns.find(({ key }) => key === keyOf(at))?.name ?? '';
  for (const name of groups.map(nameAt)) {
    const remedy = load.file.options.fill
      ? ''
      : ` If they mean none, say ${offer('fill', 'none')}.`;
    report.notice(`The blanks in ${shown(name)} repeat the value above them.${remedy}`);
  }
  // The option stands for every column, so it has to name those that are filled already.
  const fill = (...more: string[]) => [...groups.map(nameAt), ...more].join() || 'none';
  const unsettled = doubted.map(nameAt);
  const others = unsettled.length > 1 ? ' Leave out of it any column whose blanks mean none.' : '';
  for (const name of unsettled) {
    report.unsettled(
      `${shown(name)} may name each group in its first row only. If its blanks repeat the value above them, load the file with ${offer('fill', fill(...unsettled))}.${others} If they mean none, say ${offer('fill', fill())}.`,
      name,
    );
  }
  const dropped = new Set([...verdicts.dropped.keys()].map(({ row }) => row));
  const isData = (row: number) =>
    row >= header.firstDataRow && row <= region.lastRow && !dropped.has(row);
  if (merges.some(({ firstRow, lastRow }) => lastRow > firstRow && isData(lastRow)))
    report.notice('A merged cell is repeated in each of its rows.');
  const narrowed = (key: string) => `(SELECT row, ${key} FROM ${source})`;
  return {
    rows,
    narrowed,
    columns,
    isPlain: dropped.size + verdicts.doubts.size + groups.length === 0,
  };
}

/** The columns that have a name or a value. */
async function namedColumns(
  load: Load,
  { header, width }: Region,
  given: readonly string[],
  rows: string,
  report: Report,
): Promise<TextColumn[]> {
  const keys = keysOf(width);
  const counts = await selectRow<bigint>(
    load,
    `SELECT ${keys.map((key) => `count(${key})`).join()} FROM ${rows}`,
  );
  const wanted = keys.flatMap((key, at) =>
    counts[at] || header.naming.some(({ cells }) => cells[at])
      ? { key, name: given[at] ?? '' }
      : [],
  );
  const { sections } = load.file.options;
  if (sections) wanted.push({ key: SECTION, name: sections });
  const names = distinctNames(wanted.map(({ name }) => name));
  const renamed = names.filter((name, at) => name !== wanted[at]?.name);
  if (renamed.length > 0 && header.naming.length > 0)
    report.notice(`Blank or repeated names became ${renamed.map(shown).join(', ')}.`);
  return wanted.map(({ key }, at) => ({ key, name: names[at] ?? key }));
}

import { quoteText } from '../../protocol/index.js';
import { rangesOf } from '../options.js';
import { keyOf, STAGED, type Grid } from '../read/grid.js';
import { selectRow, shown, type Load, type Report } from '../scratch.js';
import type { TextColumn } from '../types/profile-column.js';
import { bodyLines, inRegion, type Region } from './body.js';
import { written } from './cells.js';
import { checkLines } from './check-lines.js';
import { describeHeader, describeVerdicts } from './describe-layout.js';
import { findFooter, findFurniture, findHeadings } from './find-notes.js';
import { findTotals } from './find-totals.js';
import { groupColumns } from './group-labels.js';
import { columnNames, joinNames } from './header-names.js';
import { judgeDoubts } from './judge.js';
import { Verdicts } from './verdicts.js';

export interface Layout {
  /** SQL for the rows of data. */
  readonly rows: string;
  readonly columns: readonly TextColumn[];
  /** True when every row under the header is data, as it stands. */
  readonly isPlain: boolean;
}

const KEPT = 'temp.main.kept';

/** Decides which rows of a region are data, and what its columns are called. */
export async function layOut(
  load: Load,
  grid: Grid,
  region: Region,
  report: Report,
): Promise<Layout> {
  const { options } = load.file;
  const { header, width } = region;
  const lines = options.keepRows === 'all' ? [] : await bodyLines(load, region);
  const verdicts = new Verdicts(rangesOf(options.keepRows));
  const named = rangesOf(options.dropRows);
  for (const line of lines) {
    if (named.some(([first, last]) => first <= line.row && line.row <= last))
      verdicts.drop(line, 'named row');
    if (line.row === header.doubtful?.row) verdicts.doubt(line, 'repeated header');
  }
  findFurniture(lines, region, verdicts);
  if (region.shape.fill > 1) findTotals(lines, region, verdicts);
  findFooter(lines, region, verdicts);
  findHeadings(lines, region, verdicts);
  await judgeDoubts(load, region, lines, verdicts, report);
  describeHeader(region, report);
  describeVerdicts(verdicts, report);

  const all = Array.from({ length: width }, (_, at) => at);
  const given = joinNames(header.naming, region.merges);
  const headings = [...verdicts.dropped].flatMap(([line, why]) =>
    why === 'section heading' ? line : [],
  );
  const isIn = (rows: readonly { row: number }[]) =>
    rows.length > 0
      ? `row IN (SELECT unnest(${quoteText(`[${rows.map(({ row }) => row).join()}]`)}::INT[]))`
      : 'false';
  const isData = [
    `NOT ${isIn([...verdicts.dropped.keys()])}`,
    ...named.map(([first, last]) => `row NOT BETWEEN ${first} AND ${last}`),
  ].join(' AND ');
  const above = (value: string, where: string) =>
    `last_value(CASE WHEN ${where} THEN ${value} END IGNORE NULLS) OVER (ORDER BY row)`;
  const groups = groupColumns(
    load,
    region,
    all.map((at) => given[at] ?? ''),
    lines,
    verdicts,
  );
  const cells = all.map((at) =>
    groups.includes(at)
      ? `${above(keyOf(at), `(${isData}) OR ${isIn(headings)}`)} AS ${keyOf(at)}`
      : keyOf(at),
  );
  if (options.sections)
    cells.push(`${above(`coalesce(${all.map(keyOf).join()})`, isIn(headings))} AS section`);
  let rows = `(FROM (SELECT row, fields, ${cells.join()} FROM ${STAGED} WHERE ${inRegion(region)}) WHERE ${isData})`;
  const isPlain =
    verdicts.dropped.size + verdicts.doubts.size + groups.length + named.length === 0 &&
    !options.sections;
  if (!isPlain) {
    await load.connection.run(`CREATE OR REPLACE TEMP TABLE ${KEPT} AS FROM ${rows} ORDER BY row`);
    rows = KEPT;
  }
  await checkLines(load, grid, region, rows, report);

  const counts = await selectRow<bigint>(
    load,
    `SELECT ${all.map((at) => `count(${keyOf(at)}) AS n${at}`).join()} FROM ${rows}`,
  );
  const isNamed = (at: number) => header.naming.some(({ cells }) => cells[at]);
  const kept = all.filter((at) => isNamed(at) || counts[at]);
  const wanted = [
    ...kept.map((at) => given[at] ?? ''),
    ...(options.sections ? [options.sections] : []),
  ];
  const names = columnNames(wanted);
  const columns = names.map((name, index) => ({
    name,
    key: index < kept.length ? keyOf(kept[index] ?? 0) : 'section',
  }));
  const renamed = names.filter((name, at) => name !== wanted[at]);
  if (renamed.length > 0 && header.naming.length > 0)
    report.notice(`Blank or repeated names became ${renamed.map(shown).join(', ')}.`);
  for (const at of groups)
    report.notice(
      `The blanks in ${shown(written(names[kept.indexOf(at)]))} repeat the value above them.`,
    );
  if (
    region.merges.some(
      ({ firstRow, lastRow }) =>
        lastRow > firstRow &&
        firstRow >= header.firstDataRow &&
        !lines.some((line) => line.row === firstRow && verdicts.dropped.has(line)),
    )
  )
    report.notice('A merged cell is repeated in each of its rows.');
  return { rows, columns, isPlain };
}

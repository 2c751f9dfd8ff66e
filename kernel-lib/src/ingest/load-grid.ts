import { formatsOf, selectList, storeLeftOut, type Draft } from './create-draft.js';
import { findRegions } from './layout/find-regions.js';
import { layOut, type Layout } from './layout/lay-out.js';
import type { Region } from './layout/region.js';
import { areSeparate, findBlocks, mayBeSeparate, stageEach } from './layout/side-by-side.js';
import { offer } from './options.js';
import { delimiterName } from './read/delimited.js';
import { EXACT, stage, type Grid } from './read/grid.js';
import { unpackLines } from './read/packed-lines.js';
import { Report } from './report.js';
import { store, type Load } from './scratch.js';
import { typeColumns, type TypedColumn } from './types/type-columns.js';

/** Every decision about one table, made from the rows that are staged. */
interface Plan {
  readonly layout: Layout;
  readonly columns: readonly TypedColumn[];
  readonly report: Report;
}

export async function planTable(load: Load, grid: Grid, region: Region): Promise<Plan> {
  const report = new Report();
  const { sheet, delimiter } = grid;
  if (sheet?.hidden) report.notice('The sheet is hidden in the workbook.');
  const layout = await layOut(load, grid, region, report);
  const asText = (key: string) =>
    sheet
      ? `CASE WHEN suffix(${key}, '${EXACT}') THEN ${key}[:-${EXACT.length + 1}] ELSE ${key} END`
      : key;
  const staged = {
    rows: layout.rows,
    narrowed: layout.narrowed,
    asText,
    ...(sheet ? { date1904: sheet.date1904 } : { delimiter }),
  };
  const typed = await typeColumns(load, staged, layout.columns, report);
  const columns = typed.map((column) => {
    const isPercent = column.unseen && sheet?.formats[Number(column.key.slice(1))]?.endsWith('%');
    return isPercent ? { ...column, unit: '%' } : column;
  });
  return { layout, columns, report };
}

/** Makes a table of each that the grid holds. */
export async function loadGrid(load: Load, grid: Grid): Promise<Draft[]> {
  const width = await stage(load, grid);
  const inner = await unpackLines(load, width);
  if (!inner) return loadBlocks(load, grid, width);
  const drafts = await loadBlocks(load, inner, await stage(load, inner));
  const notice = `Each row held a whole line in one cell, which is split at ${delimiterName(inner.delimiter)}. To keep it whole, say ${offer('delimiter', ',')}.`;
  for (const { report } of drafts) report.notice(notice);
  return drafts.map((draft) => ({ ...draft, sheet: grid.sheet?.name }));
}

async function loadBlocks(load: Load, grid: Grid, width: number): Promise<Draft[]> {
  const blocks = await findBlocks(load, width);
  const tables: Sized[] = [];
  if (load.file.options.sideBySide === 'split' ? blocks.length > 0 : areSeparate(blocks)) {
    for await (const block of stageEach(load, grid, blocks, width)) {
      const found = await loadStaged(load, block.grid, width);
      const notice = `It is one of ${blocks.length} tables side by side, from column ${block.first + 1}. To read them as one, say ${offer('side-by-side', 'join')}.`;
      for (const { draft } of found) draft.report.notice(notice);
      tables.push(...found);
    }
  } else {
    tables.push(...(await loadStaged(load, grid, width)));
    const notice = `An empty column stands before column ${(blocks[1]?.first ?? 0) + 1}. Both sides are read as one table, row by row.`;
    const remedy = ` If they are two, say ${offer('side-by-side', 'split')}; if one, --side-by-side join.`;
    for (const { draft } of tables) {
      if (mayBeSeparate(blocks)) draft.report.caveat(notice + remedy);
      else if (blocks.length > 0) draft.report.notice(notice);
    }
  }
  // The largest table gets the plain name.
  return tables
    .sort((a, b) => b.size - a.size)
    .map(({ draft }, at) => ({ ...draft, part: at > 0 ? at + 1 : undefined }));
}

interface Sized {
  readonly draft: Draft;
  readonly size: number;
}

/** The tables that stand one above another in the staged rows. */
async function loadStaged(load: Load, grid: Grid, width: number): Promise<Sized[]> {
  const regions = await findRegions(load, grid, width);
  const tables: Sized[] = [];
  for (const region of regions) {
    const { header, lastRow, shape } = region;
    const { layout, columns, report } = await planTable(load, grid, region);
    if (columns.length === 0) continue;
    if (regions.length > 1) {
      const top = header.lines[0]?.row ?? header.firstDataRow;
      report.notice(`It is one of ${regions.length} tables there, in rows ${top} to ${lastRow}.`);
    }
    const draft = {
      relation: await store(load, `SELECT ${selectList(columns)} FROM ${layout.rows}`, 'casting'),
      leftOut: await storeLeftOut(load, layout.rows, columns),
      sheet: grid.sheet?.name,
      formats: formatsOf(columns),
      report,
    };
    tables.push({ draft, size: (lastRow - header.firstDataRow) * shape.fill });
  }
  return tables;
}

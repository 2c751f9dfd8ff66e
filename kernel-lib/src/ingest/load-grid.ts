import { formatsOf, selectList, storeLeftOut } from './create-draft.js';
import type { Region } from './layout/body.js';
import { findRegions } from './layout/find-regions.js';
import { layOut, type Layout } from './layout/lay-out.js';
import { EXACT, stage, type Grid } from './read/grid.js';
import { Report, store, type Draft, type Load } from './scratch.js';
import { typeColumns, type TypedColumn } from './types/type-columns.js';

/** Every decision about one table, made from the rows that are staged. */
export interface Plan {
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
  const regions = await findRegions(load, grid, await stage(load, grid));
  const size = ({ header, lastRow, shape }: Region) => (lastRow - header.firstDataRow) * shape.fill;
  const drafts: Draft[] = [];
  // The largest table gets the plain name.
  for (const region of regions.toSorted((a, b) => size(b) - size(a))) {
    const { layout, columns, report } = await planTable(load, grid, region);
    if (columns.length === 0) continue;
    if (regions.length > 1) {
      const top = region.header.lines[0]?.row ?? region.header.firstDataRow;
      report.notice(
        `It is one of ${regions.length} tables there, in rows ${top} to ${region.lastRow}.`,
      );
    }
    drafts.push({
      relation: await store(load, `SELECT ${selectList(columns)} FROM ${layout.rows}`, 'casting'),
      leftOut: await storeLeftOut(load, layout.rows, columns),
      sheet: grid.sheet?.name,
      part: drafts.length > 0 ? drafts.length + 1 : undefined,
      formats: formatsOf(columns),
      report,
    });
  }
  return drafts;
}

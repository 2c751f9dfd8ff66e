import { quoteName } from '../protocol/index.js';
import { formatsOf, type Draft } from './create-draft.js';
import { startsFoot } from './layout/end-lines.js';
import { unlessFamiliar } from './layout/familiar-values.js';
import { findRegions } from './layout/find-regions.js';
import type { Region } from './layout/region.js';
import { settleEnds } from './layout/settle-ends.js';
import { findBlocks } from './layout/side-by-side.js';
import { suspectTest } from './layout/suspect-test.js';
import { planTable } from './load-grid.js';
import { partFoot } from './read/foot.js';
import { isUntidy, keysOf, readCsv, stage, tidied, type Grid } from './read/grid.js';
import { unpackLines } from './read/packed-lines.js';
import { selectRow, store, type Load } from './scratch.js';
import type { TypedColumn } from './types/type-columns.js';

/** The test of a wider row is too deep an expression for DuckDB. */
const MOST_COLUMNS = 300;
/** Smaller than DuckDB's own, so that the threads share the work evenly. Much smaller is slower. */
const BUFFER_BYTES = 8 * 2 ** 20;

/**
 * Most large files are plain tables. The decisions that its first rows (`head`) give are applied to
 * the whole file while it is read, and the first row that might change one stops that. So does
 * anything at its ends but closing totals and notes. There is then no table, and the caller stages
 * every row so that all have a say.
 */
export async function loadInOnePass(
  load: Load,
  head: Grid,
  path: string,
): Promise<Draft | undefined> {
  const { headerRow, lastRow, keepRows, dropRows, sections, fill, missing } = load.file.options;
  if (headerRow ?? lastRow ?? keepRows ?? dropRows ?? sections ?? fill ?? missing) return undefined;
  if (head.width > MOST_COLUMNS) return undefined;
  try {
    const staged = await stage(load, head);
    if ((await findBlocks(load, staged)).length > 0 || (await unpackLines(load, staged)))
      return undefined;
    const [region, another] = await findRegions(load, head, staged);
    if (!region || another || region.titles.length > 0 || region.header.firstDataRow > 2)
      return undefined;
    const { layout, columns, report } = await planTable(
      { ...load, openJudge: undefined },
      head,
      region,
    );
    if (!layout.isPlain || report.caveats.length > 0) return undefined;
    // Such a column would hide the rows' own numbers.
    if (columns.some(({ name }) => /^rowid$/i.test(name))) return undefined;

    const width = region.header.lines[0]?.fields ?? region.width;
    // A sheet's lines stop at their last value, and one column cannot show its empty rows.
    if (head.sheet && region.shape.fill < 2) return undefined;
    const more = `skip = ${region.header.firstDataRow - 1}, null_padding = ${!!head.sheet}, buffer_size = ${BUFFER_BYTES}`;
    const { body, foot } = await partFoot(load, { ...head, path }, (row) =>
      startsFoot(row, region),
    );
    if (foot && (await stage(load, foot, staged)) > staged) return undefined;
    const rows = readCsv(body, head.delimiter, width, more);
    const relation = await store(load, checkedRows(rows, { ...region, width }, columns), 'reading');
    await tidyText(
      load,
      relation,
      region,
      columns.filter(({ unseen }) => !unseen),
    );
    const table = { relation, columns, path: body, hasFoot: foot !== undefined };
    if (!(await settleEnds(load, region, table, report))) {
      await load.connection.run(`DROP TABLE ${relation}`);
      return undefined;
    }
    return { relation, sheet: head.sheet?.name, formats: formatsOf(columns), report };
  } catch {
    // A real fault comes up again when every row is staged, and is reported from there.
    load.signal?.throwIfAborted();
    return undefined;
  }
}

/** Mending the few untidy cells afterwards is quicker than passing every cell through a CASE. */
async function tidyText(
  load: Load,
  relation: string,
  { sample }: Region,
  columns: readonly TypedColumn[],
) {
  if (columns.length === 0) return;
  const tests = columns.map(({ key, name }) => {
    const cell = quoteName(name);
    const test = unlessFamiliar(sample, Number(key.slice(1)), cell, isUntidy(cell));
    return `bool_or(${test}) AS ${key}`;
  });
  const suspect = await selectRow<boolean | null>(load, `SELECT ${tests.join()} FROM ${relation}`);
  for (const { name } of columns.filter((_, at) => suspect[at])) {
    const cell = quoteName(name);
    await load.connection.run(
      `UPDATE ${relation} SET ${cell} = ${tidied(cell)}
       WHERE CASE WHEN ${isUntidy(cell)} THEN ${cell} IS DISTINCT FROM ${tidied(cell)} END`,
    );
  }
}

/** A query for the typed rows, which fails at the first surprise. */
function checkedRows(rows: string, region: Region, columns: readonly TypedColumn[]): string {
  const byKey = new Map(columns.map((column) => [column.key, column]));
  const surprises = keysOf(region.width).map((key) => {
    const column = byKey.get(key);
    if (!column) return `${key} IS NOT NULL`;
    return column.unseen
      ? `NOT (${column.unseen.agrees(`${key}_value`)})`
      : `CASE WHEN ${key} < '!' THEN trim(${key}) = '' END`;
  });
  surprises.push(suspectTest(region, (key) => !byKey.has(key) || !!byKey.get(key)?.unseen));
  const values = columns.map(
    ({ key, value, unseen }) => `${unseen?.value ?? value} AS ${key}_value`,
  );
  // The test rides on a typed column, as that is the cheapest to pass through a CASE.
  const carrier = columns.find(({ unseen }) => unseen) ?? columns[0];
  const outputs = columns.map((column) => {
    const value = `${column.key}_value`;
    const checked = `CASE WHEN ${surprises.join(' OR ')} THEN error('surprise') ELSE ${value} END`;
    return `${column === carrier ? checked : value} AS ${quoteName(column.name)}`;
  });
  return `SELECT ${outputs.join()} FROM (SELECT *, ${values.join()} FROM ${rows})`;
}

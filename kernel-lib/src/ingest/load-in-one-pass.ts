import { quoteName } from '../protocol/index.js';
import { formatsOf } from './create-draft.js';
import { suspectTest } from './layout/body.js';
import { findRegions } from './layout/find-regions.js';
import { planTable } from './load-grid.js';
import { keysOf, readCsv, stage, tidied, type Grid } from './read/grid.js';
import { store, type Draft, type Load } from './scratch.js';

/**
 * Most large files are plain tables. The decisions that its first rows (`head`) give are applied to
 * the whole file while it is read, and the first row that might change one stops that. There is
 * then no table, and the caller stages every row so that all have a say.
 */
export async function loadInOnePass(
  load: Load,
  head: Grid,
  path: string,
): Promise<Draft | undefined> {
  const { headerRow, lastRow, keepRows, missing, judge } = load.file.options;
  if (headerRow ?? lastRow ?? keepRows ?? missing ?? judge) return undefined;
  try {
    const [region, another] = await findRegions(load, head, await stage(load, head));
    if (!region || another || region.titles.length > 0 || region.header.firstDataRow > 2)
      return undefined;
    const { layout, columns, report } = await planTable(load, head, region);
    if (!layout.isPlain || report.caveats.length > 0) return undefined;

    const width = region.header.lines[0]?.fields ?? region.width;
    const isTyped = (key: string) => columns.some((column) => column.key === key && column.unseen);
    const cells = keysOf(width).map((key) => (isTyped(key) ? key : `${tidied(key)} AS ${key}`));
    const values = columns.map(
      ({ key, value, unseen }) => `${unseen?.value ?? value} AS ${key}_value`,
    );
    const surprises = [
      ...keysOf(width).flatMap((key) =>
        columns.some((column) => column.key === key) ? [] : `${key} IS NOT NULL`,
      ),
      ...columns.flatMap(({ key, unseen }) =>
        unseen ? `${key}_value IS NULL AND NOT (${unseen.isEmpty})` : [],
      ),
      suspectTest({ ...region, width }, isTyped),
    ];
    const stop = `CASE ${surprises.map((test) => `WHEN ${test} THEN error('surprise')`).join(' ')} END`;
    const rows = readCsv(path, head.delimiter, width, `skip = ${region.header.firstDataRow - 1}`);
    const relation = await store(
      load,
      `SELECT ${columns.map(({ key, name }, at) => `${at === 0 ? `CASE WHEN ${stop} IS NULL THEN ${key}_value END` : `${key}_value`} AS ${quoteName(name)}`).join()}
       FROM (SELECT *, ${values.join()} FROM (SELECT ${cells.join()} FROM ${rows}))`,
      'reading',
    );
    return { relation, formats: formatsOf(columns), report, sheet: head.sheet?.name };
  } catch {
    // A real fault comes up again when every row is staged, and is reported from there.
    load.signal?.throwIfAborted();
    return undefined;
  }
}

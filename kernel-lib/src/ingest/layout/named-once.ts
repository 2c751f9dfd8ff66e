import { offer } from '../options.js';
import { shown, type Report } from '../report.js';
import { selectRow, type Load } from '../scratch.js';
import type { TextColumn } from '../types/profile-column.js';

/** Longer texts are remarks, and not the names of groups. */
const LONGEST_NAME = 40;
const MOST_ROWS = 10_000;

/**
 * Warns of a column that seems to name each group in its first row only. With no subtotal or
 * merged cell to bear that out, the blanks may as well mean "none", so they stay.
 */
export async function doubtBlanks(
  load: Load,
  rows: string,
  sparse: readonly TextColumn[],
  report: Report,
): Promise<void> {
  if (load.file.options.fill !== undefined) return;
  for (const { key, name } of sparse) {
    const [opensGroups] = await selectRow<boolean | null>(
      load,
      String.raw`SELECT count(label) > 1 AND count(DISTINCT label) = count(label)
         AND bool_and(label IS NOT NULL OR place > 1)
         AND bool_and(label IS NULL OR (below IS NULL AND length(label) <= ${LONGEST_NAME}
           AND regexp_matches(label, '\pL\pL')))
       FROM (SELECT ${key} AS label, lead(${key}) OVER (ORDER BY row) AS below,
           row_number() OVER (ORDER BY row) AS place
         FROM (SELECT row, ${key} FROM ${rows} ORDER BY row LIMIT ${MOST_ROWS}))`,
    );
    if (!opensGroups) continue;
    report.caveat(
      `${shown(name)} may name each group in its first row only, and its blanks are in no group. To repeat the value above them, say ${offer('fill', name)}. If they mean none, say --fill none.`,
      name,
    );
  }
}

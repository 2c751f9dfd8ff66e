import { rangesOf } from '../option-values.js';
import { keyOf, keysOf, STAGED } from '../read/grid.js';
import type { Load } from '../scratch.js';
import { inRegion, isAmong, type Region } from './region.js';
import type { Verdicts } from './verdicts.js';

const KEPT = 'temp.main.kept';
/** The column in which a row has the heading above it. */
export const SECTION = 'section';

/** What follows FROM in SQL for the rows of data, with the blanks in the `groups` columns filled from above. */
export async function keptRows(
  load: Load,
  region: Region,
  verdicts: Verdicts,
  groups: readonly number[],
): Promise<string> {
  const { dropRows, sections } = load.file.options;
  const all = `${STAGED} WHERE ${inRegion(region)}`;
  if (verdicts.dropped.size + groups.length === 0 && !dropRows && !sections) return all;

  const named = rangesOf(dropRows).map(([first, last]) => `row BETWEEN ${first} AND ${last}`);
  const isData = `NOT (${[isAmong([...verdicts.dropped.keys()]), ...named].join(' OR ')})`;
  const isHeading = isAmong(verdicts.droppedAs('section heading'));
  const above = (value: string, where: string) =>
    `last_value(CASE WHEN ${where} THEN ${value} END IGNORE NULLS) OVER (ORDER BY row)`;
  const keys = keysOf(region.width);
  const cells = keys.map((key, at) =>
    groups.includes(at) ? `${above(keyOf(at), `${isData} OR ${isHeading}`)} AS ${key}` : key,
  );
  if (sections) cells.push(`${above(`coalesce(${keys.join()})`, isHeading)} AS ${SECTION}`);
  await load.connection.run(
    `CREATE OR REPLACE TEMP TABLE ${KEPT} AS
     FROM (SELECT row, fields, ${cells.join()} FROM ${all}) WHERE ${isData} ORDER BY row`,
  );
  return KEPT;
}

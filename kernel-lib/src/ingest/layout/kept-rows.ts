import { quoteText } from '../../protocol/index.js';
import { rangesOf } from '../options.js';
import { keyOf, keysOf, STAGED } from '../read/grid.js';
import type { Load } from '../scratch.js';
import { inRegion, type Region } from './body.js';
import type { Reason, Verdicts } from './verdicts.js';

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
  const isDropped = (only?: Reason) => {
    const rows = [...verdicts.dropped].flatMap(([{ row }, why]) =>
      !only || why === only ? row : [],
    );
    return `row IN (SELECT unnest(${quoteText(`[${rows.join()}]`)}::INT[]))`;
  };
  const all = `${STAGED} WHERE ${inRegion(region)}`;
  if (verdicts.dropped.size + groups.length === 0 && !dropRows && !sections) return all;

  const named = rangesOf(dropRows).map(([first, last]) => `row BETWEEN ${first} AND ${last}`);
  const isData = `NOT (${[isDropped(), ...named].join(' OR ')})`;
  const isHeading = isDropped('section heading');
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

import { LIMITS, SAMPLE_ROWS } from '../limits.js';
import { offer } from '../options.js';
import { keysOf, STAGED, type Row } from '../read/grid.js';
import { tooLarge } from '../refusals.js';
import { select, selectRow, type Load } from '../scratch.js';
import { toLine, type Line } from './cells.js';
import { measures } from './measures.js';
import { inRegion, END_ROWS, type Region } from './region.js';
import { suspectTest } from './suspect-test.js';

export interface BodyLine extends Line {
  /** Its numbers, and their running sums from the first row of data down to it. */
  readonly values: readonly (number | null)[];
  readonly sums: readonly number[];
  /** In a large table: the largest magnitudes among the rows that are not at hand. */
  readonly peaks?: readonly (number | null)[];
}

const NEIGHBOURS = [-2, -1, 0, 1, 2, 3, 4];

/** All the rows of a small table. Of a large one, its ends and each suspect with its neighbours. */
export async function bodyLines(load: Load, region: Region, all = false): Promise<BodyLine[]> {
  const { header, lastRow, width } = region;
  const rows = `${STAGED} WHERE ${inRegion(region)}`;
  let picked = 'true';
  if (!all && lastRow - header.firstDataRow >= SAMPLE_ROWS) {
    const suspects = `SELECT row FROM ${rows} AND ${suspectTest(region)}`;
    await load.connection.run(`CREATE OR REPLACE TEMP TABLE suspects AS ${suspects}`);
    const [count = 0] = await selectRow<number>(load, 'SELECT count(*)::INT FROM temp.suspects');
    if (count > LIMITS.suspectRows) {
      const why = `more than ${LIMITS.suspectRows.toLocaleString('en')} of its rows could be totals or headings`;
      throw tooLarge(load, why, `If they are all data, say ${offer('keep-rows', 'all')}.`);
    }
    picked = `row < ${header.firstDataRow + END_ROWS} OR row > ${lastRow - END_ROWS}
      OR row IN (SELECT row + unnest([${NEIGHBOURS.join()}]) FROM temp.suspects)`;
  }
  const numbers = measures(region);
  const names = numbers.map((_, at) => `v${at}`);
  const values = numbers.map((sql, at) => `, ${sql} AS v${at}`).join('');
  const sums = names.map(
    (name) => `, sum(coalesce(${name}, 0)) OVER (ROWS UNBOUNDED PRECEDING) AS s${name}`,
  );
  const found = await select<Row & Pick<BodyLine, 'values' | 'sums'>>(
    load,
    `SELECT row, fields, [${keysOf(width).join()}] AS cells, [${names.join()}]::DOUBLE[] AS values,
       [${names.map((name) => `s${name}`).join()}]::DOUBLE[] AS sums
     FROM (SELECT * ${sums.join('')} FROM (SELECT * ${values} FROM ${rows})) WHERE ${picked} ORDER BY row`,
  );
  const lines = found.map(toLine);
  if (picked === 'true' || numbers.length === 0) return lines;
  const largest = numbers.map((sql) => `max(abs(${sql}))`);
  const [peaks] = await selectRow<BodyLine['peaks']>(
    load,
    `SELECT [${largest.join()}]::DOUBLE[] FROM ${rows} AND NOT (${picked})`,
  );
  return lines.map((line) => Object.assign(line, { peaks }));
}

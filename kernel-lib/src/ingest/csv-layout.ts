import { quoteText } from '../protocol/index.js';
import type { Profile } from './profile-columns.js';
import { PLAIN_TABLE } from './reader-problem.js';
import { select, selectRow, shown, STAGED, unreadable } from './scratch.js';
import type { Load } from './scratch.js';

const TOTAL = /^\W*(grand |sub[- ]?)?(totals?|sum)\W*$/i;
const YEAR = /^(1[89]|2[01])\d\d$/;

/** Names for a header's blank and repeated cells too: `column3`, `amount_1`. */
export function columnNames(header: readonly string[]): string[] {
  const written = new Set(header.map((name) => name.toLowerCase()));
  const used = new Set<string>();
  return header.map((cell, index) => {
    const base = cell || `column${index + 1}`;
    const isTaken = (name: string) =>
      used.has(name.toLowerCase()) || (name !== cell && written.has(name.toLowerCase()));
    let name = base;
    for (let suffix = 1; isTaken(name); suffix += 1) name = `${base}_${suffix}`;
    used.add(name.toLowerCase());
    return name;
  });
}

/** Where no delimiter splits the lines evenly, DuckDB reads each whole line as one value. */
export async function checkSingleColumn(load: Load): Promise<void> {
  const [delimiter] = await selectRow<string>(
    load,
    `SELECT d FROM ${STAGED}, unnest([',', ';', chr(9), '|']) AS delimiters(d) WHERE column0 IS NOT NULL
     GROUP BY d HAVING avg(contains(column0, d)::INT) >= 0.5
     ORDER BY sum(len(split(column0, d))) DESC LIMIT 1`,
  );
  if (delimiter === undefined) return;
  const width = `len(split(regexp_replace(column0, '"[^"]*"', '', 'g'), ${quoteText(delimiter)}))`;
  const [line] = await selectRow<bigint>(
    load,
    `SELECT rowid + 1 FROM ${STAGED} WHERE ${width} <> (SELECT mode(${width}) FROM ${STAGED}) ORDER BY 1 LIMIT 1`,
  );
  const why =
    line === undefined
      ? 'it has an unclosed quote, or lines with different numbers of values'
      : `line ${String(line)} does not have as many values as the others`;
  throw unreadable(load, why, PLAIN_TABLE);
}

/** Refuses a first line that is a title or a row of data. */
export function checkHeader(load: Load, header: readonly string[], profiles: readonly Profile[]) {
  // An unnamed first column is how pandas and R write row labels.
  const unnamed = profiles.findIndex(
    ({ sample }, at) => at > 0 && !header[at] && sample.length > 0,
  );
  if (unnamed >= 0 || header.every((name) => !name)) {
    const why = `its first line gives column ${Math.max(unnamed, 0) + 1} no name, so it may be a title`;
    throw unreadable(load, why, PLAIN_TABLE);
  }
  const datum = header.find(
    (name, at) =>
      !YEAR.test(name) &&
      /^[+-]?\d[\d.,/: TZ+-]*$/.test(name) &&
      profiles[at]?.readings.some(
        ({ kind }) => (kind === 'date') === /\d[-/.]\d+[-/.]\d/.test(name),
      ) &&
      !/^\d{4}-\d\d$|^\d+-\d+$|\+$/.test(name),
  );
  if (datum !== undefined) {
    const why = `its first line holds ${shown(datum)}, which looks like a value, not a column's name`;
    throw unreadable(load, why, PLAIN_TABLE);
  }
}

/** Refuses rows that are not data, and would be counted or summed as if they were. */
export async function checkRows(
  load: Load,
  rows: string,
  header: readonly string[],
  keys: readonly string[],
): Promise<void> {
  const isHeader = keys.map(
    (key, at) => `coalesce(trim(${key}), '') = ${quoteText(header[at] ?? '')}`,
  );
  const lead = `coalesce(${keys.join()})`;
  const [repeat] = await selectRow<bigint>(
    load,
    `SELECT rowid + 1 FROM ${rows} WHERE contains(${lead}, ${quoteText(header.find(Boolean) ?? '')})
     AND ${isHeader.join(' AND ')} LIMIT 1`,
  );
  if (repeat !== undefined && keys.length > 1) {
    throw unreadable(load, `row ${String(repeat)} repeats the column names`, PLAIN_TABLE);
  }
  const [last, ...before] = await select<{ row: number; lead: string; filled: number }>(
    load,
    `SELECT rowid::DOUBLE + 1 AS row, ${lead} AS lead, list_count([${keys.join()}])::INT AS filled
     FROM ${rows} WHERE rowid > (SELECT count(*) - 1000 FROM ${STAGED}) ORDER BY rowid DESC`,
  );
  if (!last || before.length === 0 || keys.length === 1) return;
  if (TOTAL.test(last.lead)) {
    throw unreadable(load, `row ${last.row} is a total, which would be counted twice`, PLAIN_TABLE);
  }
  const isNote = last.filled === 1 && /\p{L}.* /u.test(last.lead) && keys.length > 2;
  if (isNote && before.slice(3).every(({ filled }) => filled > 1)) {
    throw unreadable(
      load,
      `row ${last.row} holds only ${shown(last.lead)}, like a note`,
      PLAIN_TABLE,
    );
  }
}

import { createReadStream } from 'node:fs';
import { quoteName, quoteText } from '../protocol/index.js';
import { profileColumn, textColumn } from './profile-columns.js';
import type { Profile } from './profile-columns.js';
import { READINGS } from './readings.js';
import { pathLiteral, select, selectRow, shown, STAGED } from './scratch.js';
import type { Load } from './scratch.js';
import { typeColumns } from './type-columns.js';

// Every record is looked at and every key is a column. Dates stay text, as DuckDB would guess
// the order of day and month.
const AS_WRITTEN = `sample_size = -1, field_appearance_threshold = 0, map_inference_threshold = -1,
  dateformat = 'never', timestampformat = 'never'`;
const DATES = READINGS.filter(({ kind }) => kind === 'date');

/** DuckDB cannot tell an array by itself when a byte order mark comes first. */
async function isArray({ file }: Load): Promise<boolean> {
  for await (const chunk of createReadStream(file.path, 'utf8') as AsyncIterable<string>) {
    if (chunk.trim()) return chunk.trimStart().startsWith('[');
  }
  return false;
}

const sourceOf = ({ file }: Load, array: boolean) =>
  `${pathLiteral(file.path)}, format = '${array ? 'array' : 'auto'}', hive_partitioning = false`;

/** True for an array of objects, or objects one after another. One lone object is a document. */
export async function holdsRecords(load: Load): Promise<boolean> {
  const array = await isArray(load);
  const meantAsList = array || load.file.format === 'json-lines';
  const [count = 0, objects] = await selectRow<number>(
    load,
    `SELECT count(*)::INT, count(*) FILTER (json_type(json) = 'OBJECT')::INT
     FROM (FROM read_json_objects(${sourceOf(load, array)}) LIMIT 2)`,
  ).catch((error: unknown) => {
    // A folder may hold settings with comments in them, which DuckDB cannot parse.
    if (meantAsList || !load.file.inFolder) throw error;
    return [0, 0];
  });
  return objects === count && count >= (meantAsList ? 1 : 2);
}

/** Stages a JSON file, and returns the query that gives its typed rows. */
export async function loadJson(load: Load): Promise<string> {
  const source = `${sourceOf(load, await isArray(load))}, records = true`;
  await load.connection.run(
    `CREATE TEMP TABLE ${STAGED} AS FROM read_json(${source}, ${AS_WRITTEN})`,
  );
  const columns = await select<{ name: string; type: string }>(
    load,
    `SELECT column_name AS name, column_type AS type FROM (DESCRIBE ${STAGED})`,
  );
  await restoreLongIntegers(load, source, columns);
  const profiles: Profile[] = [];
  for (const { name, type } of columns) {
    if (
      type === 'JSON' &&
      (await selectRow(load, `FROM ${STAGED} WHERE ${quoteName(name)} NOTNULL LIMIT 1`)).length > 0
    ) {
      load.note(`the column ${shown(name)} is kept as JSON, because its values differ in type.`);
    }
    if (type !== 'VARCHAR') continue;
    profiles.push(await profileColumn(load, STAGED, textColumn(name, quoteName(name)), DATES));
  }
  const typed = await typeColumns(
    load,
    { rows: STAGED, position: 'row_number() OVER ()', asText: ({ raw }) => raw },
    profiles,
  );
  return `SELECT * ${typed.length > 0 ? `REPLACE (${typed.join()})` : ''} FROM ${STAGED}`;
}

/** DuckDB reads an integer beyond 64 bits as a double, which rounds it. Such a column is text. */
async function restoreLongIntegers(
  load: Load,
  source: string,
  columns: readonly { name: string; type: string }[],
): Promise<void> {
  const rounded = new Set<string>();
  for (const { name } of columns.filter(({ type }) => type === 'DOUBLE')) {
    const sql = `SELECT max(abs(${quoteName(name)})) > 2 ** 53 FROM ${STAGED}`;
    if ((await selectRow<boolean>(load, sql))[0]) rounded.add(name);
  }
  for (const name of rounded) {
    const [long] = await selectRow<boolean>(
      load,
      String.raw`SELECT bool_or(regexp_full_match(v, '-?\d{16,}'))
       FROM read_json(${source}, columns = {${quoteText(name)}: 'VARCHAR'}) AS record(v)`,
    );
    if (long) load.note(`the column ${shown(name)} is kept as text, so that no digit is lost.`);
    else rounded.delete(name);
  }
  if (rounded.size === 0) return;
  const types = columns.map(
    ({ name, type }) => `${quoteText(name)}: ${quoteText(rounded.has(name) ? 'VARCHAR' : type)}`,
  );
  await load.connection.run(
    `CREATE OR REPLACE TEMP TABLE ${STAGED} AS FROM read_json(${source}, columns = {${types.join()}})`,
  );
}

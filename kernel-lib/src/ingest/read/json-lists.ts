import { quoteText } from '../../protocol/index.js';
import { LIMITS } from '../limits.js';
import { tooLarge, unreadable } from '../refusals.js';
import { shown } from '../report.js';
import { select, selectRow, type Load } from '../scratch.js';
import { pathLiteral } from '../wildcards.js';
import { UTF8 } from './encoding.js';
import { transcode, type TextFile } from './text-file.js';

/** A file of records. `key` says where a document had them. */
export interface JsonList {
  readonly path: string;
  readonly isArray: boolean;
  readonly key?: string;
}

// Every record is looked at and every key is a column. Dates stay text, as DuckDB would guess
// the order of day and month.
const AS_WRITTEN = `sample_size = -1, field_appearance_threshold = 0, map_inference_threshold = -1,
  dateformat = 'never', timestampformat = 'never'`;

const sourceOf = ({ path, isArray }: JsonList) =>
  `${pathLiteral(path)}, format = '${isArray ? 'array' : 'auto'}', compression = 'uncompressed', hive_partitioning = false`;

export const readRecords = (list: JsonList, columns = AS_WRITTEN) =>
  `read_json(${sourceOf(list)}, records = true, ${columns})`;

/** The file itself if it is a list of records, or else the lists of records inside it. */
export async function jsonLists(load: Load, file: TextFile): Promise<JsonList[]> {
  const path = file.encoding === UTF8 ? file.path : await transcode(load, file);
  const whole = { path, isArray: file.head.trimStart().startsWith('[') };
  // Only a document can be one object of this size, and DuckDB sets that much memory aside.
  const isLines =
    /\.(jsonl|ndjson)(\.gz)?$/i.test(load.file.path) || /\}[^\S\n]*\n\s*\{/.test(file.head);
  if (!whole.isArray && !isLines && file.size > LIMITS.jsonDocumentBytes) {
    throw tooLarge(load, 'a JSON document may have 1 GiB', 'Save its records as JSON Lines.');
  }
  const room =
    whole.isArray || isLines ? '' : `, maximum_object_size = ${Math.max(2 ** 24, 2 * file.size)}`;
  const objects = `read_json_objects(${sourceOf(whole)}${room})`;
  const [count = 0, records] = await selectRow<number>(
    load,
    `SELECT count(*)::INT AS n, count_if(json_type(json) = 'OBJECT')::INT AS records FROM (FROM ${objects} LIMIT 2)`,
  );
  if (records === count && count >= (whole.isArray || isLines ? 1 : 2)) return [whole];
  // A document in a folder is more likely its settings than its data.
  const lists =
    count === 1 && !whole.isArray && !load.file.inFolder ? await listsIn(load, objects) : [];
  if (lists.length > 0) return lists;
  const remedy = 'Save it as an array of objects, or as .jsonl with one object on each line.';
  throw unreadable(load, 'it is not a list of records', remedy);
}

async function listsIn(load: Load, document: string): Promise<JsonList[]> {
  const members = (from: string, key: string) =>
    `SELECT ${key} AS key, member.value AS json FROM ${from} AS parent, json_each(parent.json) AS member
     WHERE json_type(parent.json) = 'OBJECT'`;
  const deeper = (level: number) => members(`level${level}`, `parent.key || '.' || member.key`);
  await load.connection.run(
    `CREATE OR REPLACE TEMP TABLE lists AS
     WITH level1 AS (${members(document, 'member.key')}), level2 AS (${deeper(1)}), level3 AS (${deeper(2)})
     FROM (FROM level1 UNION ALL FROM level2 UNION ALL FROM level3) WHERE json_type(json, '$[0]') = 'OBJECT'`,
  );
  const found = await select<{ key: string }>(
    load,
    'SELECT key FROM temp.lists ORDER BY strlen(json) DESC',
  );
  const { sheet } = load.file.options;
  const keys = found.map(({ key }) => key).filter((key) => sheet === undefined || key === sheet);
  if (sheet !== undefined && keys.length === 0 && found.length > 0) {
    const remedy = `Its lists are ${found.map(({ key }) => shown(key)).join(', ')}.`;
    throw unreadable(load, `it has no list ${shown(sheet)}`, remedy);
  }
  const lists: JsonList[] = [];
  for (const key of keys) {
    const path = load.temporaryFile();
    await load.connection.run(
      `COPY (SELECT json FROM temp.lists WHERE key = ${quoteText(key)}) TO ${quoteText(path)}
       (FORMAT csv, HEADER false, QUOTE '', ESCAPE '')`,
    );
    lists.push({ path, isArray: true, key });
  }
  return lists;
}

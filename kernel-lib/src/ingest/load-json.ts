import { distinctNames, quoteName, quoteText } from '../protocol/index.js';
import { formatsOf, storeLeftOut, type Draft } from './create-draft.js';
import { keyOf, STAGED, tidied } from './read/grid.js';
import { jsonLists, readRecords, type JsonList } from './read/json-lists.js';
import type { TextFile } from './read/text-file.js';
import { Report, shown } from './report.js';
import { runLong, select, selectRow, store } from './scratch.js';
import type { Load } from './scratch.js';
import { namesId } from './types/column-names.js';
import { typeColumns } from './types/type-columns.js';

interface Field {
  readonly name: string;
  readonly type: string;
}

/** Makes a table of a list of records, or of each such list in a document. */
export async function loadJson(load: Load, file: TextFile): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const list of await jsonLists(load, file)) drafts.push(await loadList(load, list));
  return drafts;
}

async function loadList(load: Load, list: JsonList): Promise<Draft> {
  const report = new Report();
  if (list.key !== undefined)
    report.notice(`The rows are the list ${shown(list.key)} of the document.`);
  const stage = (records: string) =>
    runLong(load, `CREATE OR REPLACE TEMP TABLE ${STAGED} AS FROM ${records}`, 'reading');
  await stage(readRecords(list));
  const fields = await select<Field>(
    load,
    `SELECT column_name AS name, column_type AS type FROM (DESCRIBE ${STAGED})`,
  );
  const long = await longIntegers(load, list, fields);
  for (const name of long)
    report.notice(`${shown(name)} is kept as text, so that no digit is lost.`);
  if (long.length > 0) {
    const types = fields.map(
      ({ name, type }) =>
        `${quoteText(name)}: ${quoteText(long.includes(name) ? 'VARCHAR' : type)}`,
    );
    await stage(readRecords(list, `columns = {${types.join()}}`));
  }
  // Numbers beside strings such as "n/a" are typed as any text is.
  const mixed = new Set<string>();
  for (const { name } of fields.filter(({ type }) => type === 'JSON')) {
    const [isNested] = await selectRow<boolean | null>(
      load,
      `SELECT bool_or(json_type(${quoteName(name)}) IN ('OBJECT', 'ARRAY')) FROM ${STAGED}`,
    );
    if (isNested)
      report.notice(`${shown(name)} is kept as JSON, because its values differ in type.`);
    else mixed.add(name);
  }
  const isText = ({ name, type }: Field) => type === 'VARCHAR' || mixed.has(name);

  const names = distinctNames(fields.map(({ name }) => name.trim()));
  const columns = fields.map((field, at) => ({ field, name: names[at] ?? '', key: keyOf(at) }));
  const cells = columns.map(({ field, key }) => {
    const cell = mixed.has(field.name)
      ? `(${quoteName(field.name)} ->> '$')`
      : quoteName(field.name);
    return `${isText(field) ? tidied(cell) : cell} AS ${key}, ${cell} AS ${key}_raw`;
  });
  const rows = `(SELECT row_number() OVER ()::INT AS row, ${cells.join()} FROM ${STAGED})`;
  // Whoever put quotes around an id meant it as text.
  const strings = columns.filter(({ field, name }) => isText(field) && !namesId(name));
  const typed = await typeColumns(load, { rows, asText: (key) => `${key}_raw` }, strings, report);
  const values = columns.map(
    ({ key, name }) =>
      `${typed.find((column) => column.key === key)?.value ?? `${key}_raw`} AS ${quoteName(name)}`,
  );
  return {
    relation: await store(load, `SELECT ${values.join()} FROM ${rows}`, 'casting'),
    leftOut: await storeLeftOut(load, rows, typed),
    sheet: list.key,
    formats: formatsOf(typed),
    report,
  };
}

/** DuckDB reads an integer beyond 64 bits as a double, which rounds it. */
async function longIntegers(
  load: Load,
  list: JsonList,
  fields: readonly Field[],
): Promise<string[]> {
  const names: string[] = [];
  for (const { name } of fields.filter(({ type }) => type === 'DOUBLE')) {
    const sql = `SELECT max(abs(${quoteName(name)})) > 2 ** 53 FROM ${STAGED}`;
    if (!(await selectRow<boolean>(load, sql))[0]) continue;
    const [long] = await selectRow<boolean>(
      load,
      String.raw`SELECT bool_or(regexp_full_match(v, '-?\d{16,}'))
       FROM ${readRecords(list, `columns = {${quoteText(name)}: 'VARCHAR'}`)} AS record(v)`,
    );
    if (long) names.push(name);
  }
  return names;
}

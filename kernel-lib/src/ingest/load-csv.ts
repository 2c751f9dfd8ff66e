import { quoteName } from '../protocol/index.js';
import { checkHeader, checkRows, checkSingleColumn, columnNames } from './csv-layout.js';
import { profileColumn, textColumn } from './profile-columns.js';
import type { Profile } from './profile-columns.js';
import { pathLiteral, select, selectRow, STAGED, unreadable } from './scratch.js';
import type { Load } from './scratch.js';
import { typeColumns } from './type-columns.js';

// The sniffer finds the delimiter and nothing else: left alone, it drops lines that it takes for
// titles or comments, and reads version 1.10 as 1.1.
const AS_WRITTEN = `header = false, skip = 0, comment = '', quote = '"', escape = '"', all_varchar = true`;

const asText = ({ text }: Profile) => `nullif(${text}, '')`;

/** Stages a delimited file, and returns the query that gives its typed rows. */
export async function loadCsv(load: Load): Promise<string> {
  const path = pathLiteral(load.file.path);
  const created = `CREATE TEMP TABLE ${STAGED} AS FROM read_csv(${path}, ${AS_WRITTEN}, hive_partitioning = false)`;
  await load.connection.run(created);
  const [first] = await select<Record<string, string | null>>(load, `FROM ${STAGED} LIMIT 1`);
  if (!first) throw unreadable(load, 'it is empty', 'Export it again, or remove it.');
  const keys = Object.keys(first).map(quoteName);
  const header = Object.values(first).map((name) => name?.trim() ?? '');
  if (keys.length === 1) await checkSingleColumn(load);

  const rows = `(SELECT rowid, * FROM ${STAGED} WHERE rowid > 0 AND coalesce(${keys.join()}) IS NOT NULL)`;
  const names = columnNames(header);
  const profiles: Profile[] = [];
  for (const [index, key] of keys.entries()) {
    profiles.push(await profileColumn(load, rows, textColumn(names[index] ?? key, key)));
  }
  checkHeader(load, header, profiles);
  await checkRows(load, rows, header, keys);

  // A delimiter at the end of each line makes a column with neither name nor values.
  const kept = profiles.filter(({ sample }, index) => header[index] || sample.length > 0);
  const ambiguous = kept.some(({ readings }) => readings.length > 1);
  const [delimiter] = ambiguous
    ? await selectRow<string>(load, `SELECT Delimiter FROM sniff_csv(${path}, ${AS_WRITTEN})`)
    : [];
  const usual = delimiter === ';' ? undefined : 'decimal point';
  return `SELECT ${(await typeColumns(load, { rows, position: 'rowid + 1', usual, asText }, kept)).join()} FROM ${rows}`;
}

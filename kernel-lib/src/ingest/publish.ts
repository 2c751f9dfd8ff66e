import { basename } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { AskbookError, LEFT_OUT_SCHEMA, quoteName, quoteText } from '../protocol/index.js';
import type { LoadedTable } from '../protocol/index.js';
import type { Draft } from './create-draft.js';
import type { DataFile } from './data-files.js';
import { shown } from './report.js';

interface DraftColumn {
  readonly name: string;
  readonly type: string;
}

export interface IngestedTable extends LoadedTable {
  readonly sources: readonly DataFile[];
}

export interface NamedDraft extends Draft {
  readonly name: string;
  readonly file: DataFile;
  readonly columns: readonly DraftColumn[];
}

export async function columnsOf(
  connection: DuckDBConnection,
  relation: string,
): Promise<DraftColumn[]> {
  const result = await connection.run(`FROM ${relation} LIMIT 0`);
  return result
    .columnTypes()
    .map((type, at) => ({ name: result.columnName(at), type: String(type) }));
}

/** Gives a draft its name. Several drafts of one name are stacked. */
export async function publish(
  connection: DuckDBConnection,
  drafts: readonly NamedDraft[],
): Promise<IngestedTable> {
  const [first] = drafts;
  if (!first) throw new Error('A table needs a draft.');
  const name = quoteName(first.name);
  const isStack = drafts.length > 1;
  if (isStack) {
    const parts = await stackable(connection, drafts);
    await connection.run(
      `CREATE TABLE memory.main.${name} AS ${parts.join(' UNION ALL BY NAME ')}`,
    );
  } else {
    await connection.run(
      `ALTER ${first.inPlace ? 'VIEW' : 'TABLE'} ${first.relation} RENAME TO ${name}`,
    );
  }
  const leftOut = drafts.flatMap(({ leftOut, file }) =>
    leftOut
      ? `SELECT ${isStack ? `${quoteText(basename(file.path))} AS file,` : ''} * FROM ${leftOut}`
      : [],
  );
  const leftOutTable = `${LEFT_OUT_SCHEMA}.${name}`;
  if (leftOut.length > 0) {
    await connection.run(`CREATE SCHEMA IF NOT EXISTS memory.${LEFT_OUT_SCHEMA};
      CREATE TABLE memory.${leftOutTable} AS ${leftOut.join(' UNION ALL ')}`);
  }
  const from = (file: DataFile, text: string) =>
    isStack ? `${basename(file.path)}: ${text}` : text;
  const all = (list: 'notes' | 'notices') => [
    ...drafts.flatMap(({ file, report }) => report[list].map((text) => from(file, text))),
    ...(leftOut.length > 0
      ? [`The values that were left out are in the table ${leftOutTable}.`]
      : []),
  ];
  const count = await connection.runAndReadAll(`SELECT count(*) FROM memory.main.${name}`);
  return {
    name: first.name,
    files: drafts.map(({ file }) => file.path),
    sheet: first.sheet ?? null,
    rowCount: Number(count.getRowsJS()[0]?.[0]),
    inPlace: !isStack && (first.inPlace ?? false),
    sources: drafts.map(({ file }) => file),
    notes: all('notes'),
    notices: all('notices'),
    caveats: drafts.flatMap(({ file, report }) =>
      report.caveats.map((caveat) => ({ ...caveat, text: from(file, caveat.text) })),
    ),
    formats: first.formats ?? {},
  };
}

/** A query for each draft. A stack of other columns, or of numbers and text, would add up wrongly. */
async function stackable(
  connection: DuckDBConnection,
  drafts: readonly NamedDraft[],
): Promise<string[]> {
  const parts: string[] = [];
  const refuse = (why: string, remedy: string) =>
    new AskbookError('bad-source', `The files cannot be stacked: ${why}.`, remedy);
  const seen = new Map<string, { family: string; path: string }>();
  const names = ({ columns }: NamedDraft) =>
    columns
      .map(({ name }) => name.toLowerCase())
      .sort()
      .join();
  for (const draft of drafts) {
    const { path } = draft.file;
    if (drafts[0] && names(draft) !== names(drafts[0])) {
      throw refuse(
        `${path} has other columns than ${drafts[0].file.path}`,
        'Load them as a table each.',
      );
    }
    const cells: string[] = [];
    for (const { name, type } of draft.columns) {
      const values = await connection.runAndReadAll(
        `SELECT 1 FROM ${draft.relation} WHERE ${quoteName(name)} NOTNULL LIMIT 1`,
      );
      // An empty column is text only for want of values, and must not make the stack's text.
      const isEmpty = values.currentRowCount === 0;
      cells.push(`${isEmpty ? 'NULL AS ' : ''}${quoteName(name)}`);
      if (isEmpty) continue;
      const family = /INT|DOUBLE|FLOAT|DECIMAL/.test(type)
        ? 'number'
        : /^(DATE|TIMESTAMP)/.test(type)
          ? 'date'
          : type;
      const earlier = seen.get(name.toLowerCase()) ?? { family, path };
      seen.set(name.toLowerCase(), earlier);
      if (earlier.family === family) continue;
      throw refuse(
        `${shown(name)} has another type in ${path} than in ${earlier.path}`,
        `Give it one, as in --types "${name}=text".`,
      );
    }
    parts.push(`SELECT ${cells.join()} FROM ${draft.relation}`);
  }
  return parts;
}

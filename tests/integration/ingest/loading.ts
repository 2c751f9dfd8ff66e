import * as xlsx from '@e965/xlsx';
import { onTestFinished } from 'vitest';
import { quoteName } from '../../../kernel-lib/src/protocol/index.js';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { scratchFolder } from '../../support/scratch-folder.js';

/** A session in a new folder with these files. */
export function sessionWith(files = {}, options = {}) {
  const cwd = scratchFolder(files);
  const session = openSession({ cwd, model: 'none', ...options });
  onTestFinished(() => session.close());
  const sql = (text) => session.run('sql', { sql: text });
  const load = (file, more = {}, run = {}) =>
    session.run('load', { files: [file].flat(), ...more }, run);
  return { cwd, session, sql, load };
}

/** Loads one file, and returns its first table. A failure has only `text` and `code`. */
export async function loaded(content, options = {}, file = 't.csv') {
  const { load, sql } = sessionWith({ [file]: content });
  const { status, text, code, tables } = await load(file, options);
  if (status !== 'answered') return { text, code };
  return firstTable(tables, sql);
}

/** The first of a file's tables, with up to 500 of its rows. `name` is quoted for SQL. */
export async function firstTable(tables, sql) {
  const name = quoteName(tables[0].name);
  const { columns, rows, notices } = await sql(`FROM ${name} LIMIT 500`);
  const names = columns.map((column) => column.name);
  return { name, names, columns, rows, notices, tables, said: tables[0].notes.join('\n'), sql };
}

/** Each sheet is its rows, or `{ rows, merges }`. A cell may be `{ t, v, z }`, with a format. */
export function workbook(sheets, { bookType = 'xlsx', date1904 = false } = {}) {
  const book = { ...xlsx.utils.book_new(), Workbook: { WBProps: { date1904 } } };
  for (const [name, given] of Object.entries(sheets)) {
    const sheet = xlsx.utils.aoa_to_sheet(given.rows ?? given);
    sheet['!merges'] = (given.merges ?? []).map(xlsx.utils.decode_range);
    xlsx.utils.book_append_sheet(book, sheet, name);
  }
  return xlsx.write(book, { type: 'buffer', bookType });
}

/** Rows from lines with `|` between their cells. Plain numerals become numbers, as in a sheet. */
export const grid = (text) =>
  text
    .replace(/^\n|\n *$/g, '')
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()))
    .map((cells) =>
      cells.map((cell) => (/^-?[1-9]\d*(\.\d+)?$/.test(cell) ? Number(cell) : cell || null)),
    );

export function csv(rows) {
  const width = Math.max(...rows.map((row) => row.length));
  const cell = (value) =>
    /[",\n]/.test(value ?? '') ? `"${value.replaceAll('"', '""')}"` : (value ?? '');
  return rows
    .map((row) => `${Array.from({ length: width }, (_, at) => cell(row[at])).join()}\n`)
    .join('');
}

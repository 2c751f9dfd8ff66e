import { rmSync } from 'node:fs';
import { afterAll, test } from 'vitest';
import { joinSource } from '../../../kernel-lib/src/ingest/index.js';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { writeFolder } from '../../support/scratch-folder.js';
import { firstTable, workbook } from './loading.js';

/**
 * Loads these files in one session, since a session costs more than a small file. None may be
 * refused. Each is `{ content, options, extension }`, or `{ sheet }` with the rows of a sheet in a
 * workbook that they share. The result gives what `loaded` would for the file at an index.
 */
export function useLoaded(files) {
  let cwd, session, loading;
  afterAll(async () => {
    await session?.close();
    if (cwd) rmSync(cwd, { recursive: true, force: true });
  });

  async function loadAll() {
    const [contents, sheets, sources] = [{}, {}, []];
    for (const [at, { content, sheet, options = {}, extension = '.csv' }] of files.entries()) {
      if (sheet) sheets[`t${at}`] = sheet;
      else {
        contents[`t${at}${extension}`] = content;
        sources.push(joinSource(`t${at}${extension}`, options));
      }
    }
    if (Object.keys(sheets).length > 0) {
      contents['book.xlsx'] = workbook(sheets);
      sources.push('book.xlsx');
    }
    cwd = writeFolder(contents);
    session = openSession({ cwd, model: 'none' });
    const { status, text, tables } = await session.run('load', { files: sources });
    if (status !== 'answered') throw new Error(text);
    return tables;
  }

  return async (at) => {
    const isOwn = ({ name }) => new RegExp(`^(book_)?t${at}(_|$)`).test(name);
    const tables = (await (loading ??= loadAll())).filter(isOwn);
    return firstTable(tables, (sql) => session.run('sql', { sql }));
  };
}

/** Like `test.each`, where `fileOf` gives each case a file, whose table the test gets first. */
export function testLoaded(cases, fileOf = (content) => ({ content })) {
  const rows = cases.map((row) => (Array.isArray(row) ? row : [row]));
  const tableAt = useLoaded(rows.map((row) => fileOf(...row)));
  return (title, check) =>
    test.for(rows)(title, async (row) => check(await tableAt(rows.indexOf(row)), ...row));
}

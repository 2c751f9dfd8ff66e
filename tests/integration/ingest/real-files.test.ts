import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { quoteName } from '../../../kernel-lib/src/protocol/index.js';
import { sessionWith } from './loading.js';
import { testLoaded } from './loading-together.js';

// Public files as people saved them, with model-made labels. SOURCE.md there has the credits.
const folder = fileURLToPath(new URL('../../../../shared/data/messy', import.meta.url));
const labels = join(folder, 'expected.jsonl');
const files = existsSync(labels)
  ? readFileSync(labels, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  : [];

test.skipIf(files.length > 0)('the public files are absent', () => expect(files).toEqual([]));

const contentOf = (file) => readFileSync(join(folder, 'files', file));
const cases = (isAmbiguous) =>
  files.filter(({ ambiguous }) => !!ambiguous === isAmbiguous).map((label) => [label.file, label]);

testLoaded(cases(false), (file) => ({
  content: contentOf(file),
  extension: file.slice(file.indexOf('.')),
}))('%s', ({ tables, sql }, _, expected) => expectAsLabelled(tables, sql, expected));

test.each(cases(true))('%s, unless it is refused as ambiguous', async (file, expected) => {
  const { load, sql } = sessionWith({ [file]: contentOf(file) });
  const { status, text, tables } = await load(file);
  if (status === 'failed') return expect(text).toMatch(/can be read with/);
  expect(status, text).toBe('answered');
  await expectAsLabelled(tables, sql, expected);
});

async function expectAsLabelled(tables, run, expected) {
  const table = tables.find(({ sheet }) => !expected.sheet || sheet === expected.sheet);
  const said = table.notes.join('\n');
  expect([table.rowCount, table.columns.length], said).toEqual([
    expected.rows,
    expected.columnCount,
  ]);
  const spaced = (name) => name.replace(/\s+/g, ' ');
  if (expected.columns)
    expect(table.columns.map(({ name }) => name)).toEqual(expected.columns.map(spaced));

  for (const { column, type, ...figures } of expected.checks) {
    const { name, type: found } = table.columns[column];
    expect(found.replace('timestamp', 'date'), `${name}\n${said}`).toBe(type);
    for (const [figure, value] of Object.entries(figures)) {
      const sql = `SELECT ${figure}(${quoteName(name)}) FROM ${quoteName(table.name)}`;
      const [[cell]] = (await run(sql)).rows;
      if (type !== 'number') expect(type === 'date' ? cell.slice(0, 10) : cell, name).toBe(value);
      else expect(Math.abs(cell - value), name).toBeLessThan(Math.max(1e-5, Math.abs(value) / 1e9));
    }
  }
}

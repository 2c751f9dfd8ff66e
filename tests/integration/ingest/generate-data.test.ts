import { existsSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { generateData } from '../../../kernel-lib/src/ingest/generate-data.js';
import { readRows } from '../../support/example-data.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const TODAY = "CREATE TABLE days AS SELECT getvariable('today') AS day, 'Zürich' AS city;";

function project(sql: string | Uint8Array) {
  const folder = scratchFolder({ 'data.sql': sql });
  vi.stubEnv('ASKBOOK_CACHE', join(folder, 'cache'));
  const script = join(folder, 'data.sql');
  return {
    folder,
    script,
    generate: (today = '2026-03-15', signal?: AbortSignal) =>
      generateData({ script, today, signal }),
    cached: () => readdirSync(join(folder, 'cache/generated')),
  };
}
afterEach(() => vi.unstubAllEnvs());

test('data is made once for each script and day', async () => {
  const { script, generate } = project(TODAY);
  const file = await generate();
  const { mtimeMs } = statSync(file);
  expect(await readRows(file, 'FROM days')).toEqual([['2026-03-15', 'Zürich']]);
  expect(statSync(await generate()).mtimeMs).toBe(mtimeMs);
  expect(await readRows(await generate('2026-03-16'), 'SELECT day FROM days')).toEqual([
    ['2026-03-16'],
  ]);
  writeFileSync(script, 'CREATE TABLE days AS SELECT 1');
  expect(await readRows(await generate(), 'FROM days')).toEqual([[1]]);
});

test('a script saved on Windows gives the same rows, and one that is not UTF-8 is refused', async () => {
  const file = await project(`\uFEFF-- Days\r\n${TODAY}\r\n`).generate();
  expect(await readRows(file, 'SELECT city FROM days')).toEqual([['Zürich']]);
  await expect(project(Buffer.from(TODAY, 'latin1')).generate()).rejects.toThrow(/UTF-8/);
});

test('makers at the same time all get one whole file', async () => {
  const { generate, cached } = project('CREATE TABLE t AS FROM range(200000)');
  const files = await Promise.all([generate(), generate(), generate()]);
  expect(cached()).toEqual([...new Set(files.map((file) => basename(file)))]);
  expect(await readRows(files[0], 'SELECT count(*)::INTEGER FROM t')).toEqual([[200000]]);
});

test('old files go, and recent ones stay', async () => {
  const { generate } = project(TODAY);
  const [old, recent] = [await generate('2026-03-01'), await generate('2026-03-02')];
  utimesSync(old, 1, 1);
  await generate();
  expect([old, recent].map(existsSync)).toEqual([false, true]);
});

test.each([
  ["CREATE TABLE t AS FROM read_text('FOLDER/data.sql')", /disabled/],
  ["COPY (SELECT 1) TO 'FOLDER/out.csv'", /disabled/],
  ["ATTACH 'FOLDER/other.duckdb'", /disabled/],
  ['SET enable_external_access = true', /locked|while database is running/],
  ['CREATE TABLE t (a INTEGER); SELEKT 1', /data\.sql failed.*SELEKT/s],
  ['BEGIN; CREATE TABLE t AS SELECT 1', /transaction/],
])('%s fails, and leaves nothing', async (sql, message) => {
  const { folder, script, generate, cached } = project('');
  writeFileSync(script, sql.replace('FOLDER', folder));
  await expect(generate()).rejects.toThrow(message);
  expect(cached()).toEqual([]);
  expect(readdirSync(folder)).toEqual(['cache', 'data.sql']);
});

test.each(['2026-02-30', '15/03/2026', '../2026-03-15'])('%s is not a day', async (today) => {
  await expect(project(TODAY).generate(today)).rejects.toThrow(/is not a date.*YYYY-MM-DD/);
});

test('an abort stops the script, and leaves nothing', async () => {
  const { generate, cached } = project(
    'CREATE TABLE t AS SELECT max(hash(range)) FROM range(100000000000000)',
  );
  await expect(generate(undefined, AbortSignal.timeout(300))).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  expect(cached()).toEqual([]);
});

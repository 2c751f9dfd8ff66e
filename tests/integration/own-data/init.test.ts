import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inferModel } from '../../../kernel-lib/src/grounding/index.js';
import { writeNewFiles } from '../../../kernel-lib/src/disk/index.js';
import { cubeFiles, loadModel } from '../../../kernel-lib/src/semantic/index.js';
import { withoutPassword } from '../../../kernel-lib/src/session/own-data/settings-file.js';
import { databaseFolder, hasSharedData } from '../../support/benchmark-data.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { duckDbFile, filesOf, infer, metrics, runOnce } from './projects.js';

const meaning = (cubes) =>
  JSON.parse(JSON.stringify(cubes, (key, value) => (key === 'location' ? undefined : value)));

const ODD = `
  CREATE TABLE "Order Items" ("order" int, "Count" int, "a b" text, "a_b" text, "2024 %" float, "名前" text,
    "{CUBE}" text, "{{ x }}" text, "it's ""so""" text, "no" boolean, "#" int, "Größe" int, "Amount" int, "EmployeeID" int);
  INSERT INTO "Order Items" ("order", "Amount", "EmployeeID") VALUES (1, 5, 7), (2, 6, 7);
  CREATE TABLE order_items (x int);
  CREATE TABLE con (x int);
  CREATE SCHEMA other; CREATE TABLE other.con (x int);
  CREATE TABLE employee (id int, first_name text, title text, email text, birth_date date);
  INSERT INTO employee VALUES (7, 'Firstname', 'Clerk', 'private@example.com', '1990-01-01');
  COMMENT ON TABLE employee IS ' Staff: "all"
# of them '`;

test('writes the model that inference gives, odd names included, and none of the values', async () => {
  const cwd = scratchFolder();
  const source = await duckDbFile(ODD, cwd);
  expect(await runOnce({ cwd, db: ['data.duckdb'] }, 'init', { folder: 'p' })).toMatchObject({
    status: 'answered',
  });
  const project = join(cwd, 'p');
  expect(meaning((await loadModel(project)).cubes)).toEqual(meaning((await infer(source)).cubes));
  expect(filesOf(project)['askbook.yaml']).toContain('\ndb: ../data.duckdb\n');
  expect(Object.values(filesOf(project)).join()).not.toMatch(/Firstname|Clerk|example\.com|1990/);
  expect((await runOnce({ cwd: project }, 'validate')).text).toMatch(/^No failure/);
});

test('any names and comments survive the files', async () => {
  const name = fc.oneof(
    fc.string({ minLength: 1 }),
    fc.string({ unit: 'grapheme', minLength: 1 }),
    fc.constantFrom('count', 'total', 'name', 'title', 'null', 'on'),
  );
  const column = fc.record({
    name,
    description: fc.string({ unit: 'binary-ascii' }),
    type: fc.constantFrom('text', 'number', 'date'),
  });
  const table = fc.record({
    name: name.filter((one) => !/\{[{%\s\w.]/.test(one)),
    columns: fc.uniqueArray(column, { minLength: 1, maxLength: 5, selector: (c) => c.name }),
  });
  const property = fc.asyncProperty(
    fc.uniqueArray(table, { maxLength: 3, selector: (t) => t.name }),
    async (given) => {
      const tables = given.map(({ name, columns }) => ({
        ...{
          schema: 'public',
          name,
          kind: 'table',
          primaryKey: [columns[0].name],
          foreignKeys: [],
        },
        columns: columns.map((one) => ({ ...one, nativeType: one.type })),
      }));
      const catalog = {
        dialect: 'postgres',
        searchPath: ['public'],
        tables,
        reservedWords: new Set(['null', 'on']),
      };
      const model = await inferModel({
        catalog,
        tables,
        query: () => Promise.reject(new Error('unread')),
      });
      const folder = scratchFolder();
      await writeNewFiles(folder, await cubeFiles(model, 'A heading'));
      expect(meaning((await loadModel(folder)).cubes)).toEqual(meaning(model.cubes));
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 100 });
});

test("takes the folder's own files when no data is named, and ignores a project above", async () => {
  const cwd = scratchFolder({
    'askbook.yaml': 'broken: [',
    'shop/sales.csv': 'id,amount\n1,5\n2,6\n',
  });
  expect((await runOnce({ cwd }, 'init', { folder: 'shop' })).status).toBe('answered');
  expect(await (await metrics(join(cwd, 'shop')))('sales.total_amount')).toBe(11);
});

test.each(['askbook.yaml', 'model/mine.yaml', 'model/sales.yaml'])(
  'leaves a folder with %s as it is',
  async (file) => {
    const text = file === 'model/mine.yaml' ? 'cubes: [{ name: mine, sql_table: t }]' : '# mine';
    const cwd = scratchFolder({ [file]: text, 'sales.csv': 'id,amount\n1,5\n' });
    const before = filesOf(cwd);
    expect(await runOnce({ cwd, db: ['sales.csv'] }, 'init')).toMatchObject({
      code: 'usage',
      text: expect.stringContaining('exists already'),
    });
    expect(filesOf(cwd)).toEqual(before);
  },
);

test('leaves nothing behind when the data or a write fails', async () => {
  const cwd = scratchFolder({ blocked: 'a file' });
  expect((await runOnce({ cwd, db: ['absent.csv'] }, 'init', { folder: 'p' })).code).toBe(
    'bad-source',
  );
  expect(existsSync(join(cwd, 'p'))).toBe(false);
  const files = ['model/deep/a.yaml', 'blocked/b.yaml'].map((path) => ({ path, text: 'x' }));
  await expect(writeNewFiles(cwd, files)).rejects.toThrow('nothing was kept');
  expect(readdirSync(cwd)).toEqual(['blocked']);
});

test.each([
  ['postgres://u:secret@db.invalid:5432/d', 'postgres://u@db.invalid:5432/d'],
  [
    'postgres://u:s@e/c#r?et@db.invalid/d?sslmode=require',
    'postgres://u@db.invalid/d?sslmode=require',
  ],
  ['postgres://u:123?secret@db.invalid/d', 'postgres://u@db.invalid/d'],
  ['postgres://u:secret@/d?host=/run', 'postgres://u@/d?host=/run'],
  [
    'postgres://db.invalid/d?password=se&cret&user=u&sslpassword=x',
    'postgres://db.invalid/d?user=u',
  ],
  ['postgres://db.invalid/d?pass%77ord=secret', 'postgres://db.invalid/d'],
  ['postgres://db.invalid:5432/d?user=a@b', 'postgres://db.invalid:5432/d?user=a@b'],
])('stores %s without its password', (url, stored) => expect(withoutPassword(url)).toBe(stored));

test.skipIf(!hasPostgres)(
  'makes a project on PostgreSQL that works with PGPASSWORD',
  async ({ onTestFinished }) => {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    await runSql(server.url, ODD);
    const cwd = scratchFolder();
    const { notices } = await runOnce({ cwd, db: [server.url] }, 'init');
    expect(notices).toEqual([expect.stringContaining('PGPASSWORD')]);
    expect(Object.values(filesOf(cwd)).join()).not.toContain(server.password);
    expect(meaning((await loadModel(cwd)).cubes)).toEqual(meaning((await infer(server.url)).cubes));
    expect(await runOnce({ cwd, env: { PGPASSWORD: server.password } }, 'validate')).toMatchObject({
      status: 'answered',
      rows: [],
    });
  },
);

test.skipIf(!hasSharedData)('an unedited project on Chinook gives the right numbers', async () => {
  const cwd = scratchFolder();
  await runOnce({ cwd, db: [databaseFolder('datasets', 'chinook')] }, 'init');
  const ask = await metrics(cwd);
  expect((await ask('invoice.total_amount', 'invoice.billing_country')).USA).toBe(523.06);
  expect((await ask('track.count', 'genre.name')).Rock).toBe(1297);
});

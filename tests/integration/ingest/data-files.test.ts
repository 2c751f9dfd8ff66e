import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { databaseFolder, hasSharedData, readTables } from '../../support/benchmark-data.js';
import { failureOf, rowsOf, unguarded, workspace } from '../warehouse/fixtures.js';

const space = workspace();

async function read(content: string | Buffer, name = 't.csv') {
  const { warehouse, notices } = await space.open([space.write(name, content)]);
  const { columns, rows } = await warehouse.run(unguarded('FROM t', { rowCap: 100_000 }));
  await warehouse.close();
  return { names: columns.map(({ name }) => name), columns, rows, notices };
}

const column = (name: string, values: string[], delimiter = ',') =>
  [name, ...values].map((value, at) => `${at ? `r${at}` : 'key'}${delimiter}"${value}"`).join('\n');

describe('a column of a CSV file', () => {
  const COLUMNS = [
    ['n', ['1', '-20', '', 'NA'], 'BIGINT', [1, -20, null, null]],
    ['price', ['1.10', '2.50'], 'DOUBLE', [1.1, 2.5]],
    ['n', ['1.5e-3', '.5', '2'], 'DOUBLE', [0.0015, 0.5, 2]],
    ['n', ['1,234.5', '7'], 'DOUBLE', [1234.5, 7]],
    ['n', ['1.234,5', '7'], 'DOUBLE', [1234.5, 7]],
    ['n', ['1.234', '2.500'], 'DOUBLE', [1.234, 2.5]],
    ['n', ['1,234,567', '1,234'], 'BIGINT', [1234567, 1234]],
    ['n', ['1234567890123456.789', '1'], 'DECIMAL(38,3)', ['1234567890123456.789', 1]],
    ['n', ['0.123456789012345678', '1'], 'DECIMAL(38,18)', ['0.123456789012345678', 1]],
    [
      'n',
      ['0.30000000000000004', '1.500000000000000000e+00'],
      'DOUBLE',
      [0.30000000000000004, 1.5],
    ],
    ['appVersion', ['1.10', '1.13'], 'VARCHAR'],
    ['app', ['1.9', '1.10'], 'VARCHAR'],
    ['conversion', ['0.10', '0.13'], 'DOUBLE', [0.1, 0.13]],
    ['zip', ['10115', '01067'], 'VARCHAR'],
    ['card', ['4111111111111111', '1'], 'VARCHAR'],
    ['phone', ['+4915112345678'], 'VARCHAR'],
    ['code', ['12E3', '1E5'], 'VARCHAR'],
    ['country', ['NA', 'DE'], 'VARCHAR'],
    ['region', [' West ', ' '], 'VARCHAR', ['West', null]],
    ['flag', ['TRUE', 'false'], 'BOOLEAN', [true, false]],
    ['day', ['2024-01-02', '2024/3/4'], 'DATE', ['2024-01-02', '2024-03-04']],
    ['day', ['01/02/2024', '13/02/2024'], 'DATE', ['2024-02-01', '2024-02-13']],
    ['day', ['01/02/2024', '1/13/2024'], 'DATE', ['2024-01-02', '2024-01-13']],
    ['day', ['2-Jan-2024', 'March 4, 2024'], 'DATE', ['2024-01-02', '2024-03-04']],
    ['day', ['2024-01-02', '2024-02-31'], 'VARCHAR'],
    ['day', ['01/02/24', '13/02/69'], 'DATE', ['2024-02-01', '1969-02-13']],
    ['day', ['01.02.2024', '2024-03-04'], 'DATE', ['2024-02-01', '2024-03-04']],
    ['day', ['13/02/2024', '02/13/2024'], 'VARCHAR'],
    ['day', ['2024-03-01', '2024-05-02', '25/01/2024'], 'VARCHAR'],
    [
      'day',
      ['Mon, 5th Feb 2024', '3. März 2024', '1 août 24', 'Sept. 2, 2024'],
      'DATE',
      ['2024-02-05', '2024-03-03', '2024-08-01', '2024-09-02'],
    ],
    ['day', ['2024年1月5日', '2024.02.06'], 'DATE', ['2024-01-05', '2024-02-06']],
    ['month', ['Jan 2024', 'February-2024'], 'DATE', ['2024-01-01', '2024-02-01']],
    ['Order date', ['45306', '45307'], 'DATE', ['2024-01-15', '2024-01-16']],
    ['order_date', ['20240115'], 'DATE', ['2024-01-15']],
    ['Sales to date', ['45306'], 'BIGINT', [45306]],
    [
      'at',
      ['2 Jan 2024, 1:05pm', '3 Jan 2024'],
      'TIMESTAMP',
      ['2024-01-02T13:05:00', '2024-01-03T00:00:00'],
    ],
    ['n', ['$1,200', '($35)', '-$4', '$-5', '$ -'], 'BIGINT', [1200, -35, -4, -5, null]],
    ['n', ['1 234,50 €', '7,25-', '−3 €'], 'DOUBLE', [1234.5, -7.25, -3]],
    ['n', ["CHF 1'234.50", '1,23,456.5'], 'DOUBLE', [1234.5, 123456.5]],
    ['n', ['7.5%', '(1.1%)', '100 %'], 'DOUBLE', [0.075, -0.011, 1]],
    ['n', ['12 kg', '3.5 kg'], 'DOUBLE', [12, 3.5]],
    ['n', ['１２．５', '3'], 'DOUBLE', [12.5, 3]],
    ['n', ['12 kg', '3 lb'], 'VARCHAR'],
    ['n', ['$5', '€6'], 'VARCHAR'],
    ['n', ['5%', '7'], 'VARCHAR'],
    ['n', ['5', '#DIV/0!', '[c]', '..'], 'BIGINT', [5, null, null, null]],
    ['invoice', [...Array(10).fill('536365'), 'C536379'], 'VARCHAR'],
    ['n', [...Array(8).fill('1'), 'some'], 'VARCHAR'],
    ['at', ['1/13/2024 1:05 PM'], 'TIMESTAMP', ['2024-01-13T13:05:00']],
    [
      'at',
      ['2024-01-02 03:04', '2024-01-02'],
      'TIMESTAMP',
      ['2024-01-02T03:04:00', '2024-01-02T00:00:00'],
    ],
    ['at', ['2024-01-02T03:04:05.123456789'], 'TIMESTAMP_NS'],
    [
      'at',
      ['2024-01-02T03:04:05+02:00'],
      'TIMESTAMP WITH TIME ZONE',
      ['2024-01-01T20:04:05-05:00'],
    ],
    ['at', ['2024-01-02T03:04:05Z', '2024-01-02T03:04:05'], 'VARCHAR'],
  ];
  let warehouse;
  beforeAll(async () => {
    const files = COLUMNS.map(([name, values], at) =>
      space.write(`c${at}.csv`, column(name, values)),
    );
    ({ warehouse } = await space.open(files));
  });

  test.for(COLUMNS)('%s holding %j is %s', async (row) => {
    const [, values, nativeType, cells = values] = row;
    const { columns, rows } = await warehouse.run(unguarded(`FROM c${COLUMNS.indexOf(row)}`));
    expect([columns[1].nativeType, rows.map(([, cell]) => cell)]).toEqual([nativeType, cells]);
  });

  test.each([
    ['2.5', 2.5, []],
    ['007', '007', [expect.stringContaining('"007" in row 30002')]],
  ])('is typed by a late %s too', async (late, cell, notices) => {
    const table = await read(column('n', [...Array(30_000).fill('1'), late]));
    expect([table.rows.at(-1)[1], table.notices]).toEqual([cell, notices]);
  });

  test.each([
    ['01/02/2024', ',', 'day first'],
    ['1,234', '\t', 'decimal comma'],
    ['1.234', ';', 'decimal comma'],
    ['1.234', '\t', 'decimal comma'],
  ])('is refused when %s could mean two things', async (value, delimiter, reading) => {
    const { problem } = await failureOf(read(column('n', [value], delimiter)));
    expect(problem.code).toBe('bad-source');
    expect(problem.cause).toMatch(new RegExp(`"n".*${reading}.*"${value}" in row 2`));
  });

  test('that stays text gets a notice which names the odd value', async () => {
    const { notices } = await read(column('day', ['1/2/2024', '1/13/2024', '1/14/2024', 'soon']));
    expect(notices).toEqual([expect.stringContaining('"soon" in row 5')]);
  });

  test('follows the convention that its neighbours prove', async () => {
    const { rows } = await read('a;b;c;d\n1.234;0,5;01.02.2024;13.02.2024\n');
    expect(rows).toEqual([[1234, 0.5, '2024-02-01', '2024-02-13']]);
  });
});

describe('a CSV file', () => {
  test.each([
    '\uFEFFname,n\r\n#1,1.5\r\n"b,""c""",2\r\n',
    'name;n\n#1;1,5\n"b,""c""";2',
    'name\tn\n#1\t1.5\n"b,""c"""\t2\n\n',
    ' name , n ,\n#1, 1.5,\n,,\n"b,""c""",2,\n',
  ])('saved as %j gives the same table', async (content) => {
    expect(await read(content)).toMatchObject({
      names: ['name', 'n'],
      rows: [
        ['#1', 1.5],
        ['b,"c"', 2],
      ],
    });
  });

  test('may guard its zeros for a spreadsheet', async () => {
    expect((await read('id,n\n="0012",1\n')).rows).toEqual([['0012', 1]]);
  });

  test.each([
    [',a,A,a_1,rowid\n0,1,2,3,4', ['column1', 'a', 'A_2', 'a_1', 'rowid']],
    ['country,2023,2024\nNA,1,2', ['country', '2023', '2024']],
    ['"it\'s ""x"""\n1', ['it\'s "x"']],
    ['a,b\n', ['a', 'b']],
  ])('with the header of %j has usable names', async (content, names) => {
    expect((await read(content)).names).toEqual(names);
  });
});

describe('a JSON file', () => {
  test('keeps its types, long integers and nesting', async () => {
    const json =
      '\uFEFF[{"id": 123456789012345678901234, "version": "1.10", "day": "2024-01-02", "rowid": "x", "o": {"a": [1]}}]';
    expect(await read(json, 't.json')).toMatchObject({
      columns: [{}, { type: 'text' }, { type: 'date' }, {}, {}],
      rows: [['123456789012345678901234', '1.10', '2024-01-02', 'x', { a: [1] }]],
    });
  });

  test('has numbers beside markers read as numbers', async () => {
    expect((await read('[{"n": 1.234}, {"n": "n/a"}]', 't.json')).rows).toEqual([[1.234], [null]]);
  });

  test('keeps a key that comes late', async () => {
    const { rows } = await read('{"a": 1}\n'.repeat(30_000) + '{"a": 1.5, "b": true}\n', 't.jsonl');
    expect(rows.at(-1)).toEqual([1.5, true]);
  });

  test.each([
    ['{"tables": 2}', 'not a list of records'],
    ['[1, 2]', 'not a list of records'],
    ['[{"day": "01-02-2024"}]', 'day first'],
  ])('%s is refused', async (json, why) => {
    expect((await failureOf(read(json, 't.json'))).problem.cause).toContain(why);
  });
});

describe('a folder', () => {
  const namesIn = async (warehouse) => (await warehouse.catalog()).tables.map(({ name }) => name);

  test('gives a table for each data file, however often it is named', async () => {
    for (const name of ["it's [1].CSV", "it's 1.csv", '.hidden.csv', '~$lock.csv', 'notes.txt']) {
      space.write(`year=2024/${name}`, `file\n${name}\n`);
    }
    space.write('year=2024/schema.json', '{"tables": []}');
    await space.duckDb(
      undefined,
      "COPY (SELECT 1) TO '$ROOT/year=2024/p[1].parquet'; COPY (SELECT 2) TO '$ROOT/year=2024/p1.parquet'",
    );
    const { warehouse, notices } = await space.open([
      'year=2024',
      './year=2024/',
      'year=2024/p1.parquet',
    ]);
    expect(await namesIn(warehouse)).toEqual(["it's 1", "it's [1]", 'p1', 'p[1]']);
    expect(await rowsOf(warehouse, `FROM "it's [1]", "p[1]", p1`)).toEqual([
      ["it's [1].CSV", 1, 2],
    ]);
    expect(notices).toEqual([expect.stringMatching(/^Skipped schema\.json/)]);
  });

  test.skipIf(process.platform === 'win32')('may hold a link to a Parquet file', async () => {
    space.write('links/a.csv', 'a\n1');
    await space.duckDb(undefined, "COPY (SELECT 1) TO '$ROOT/target.parquet'");
    symlinkSync(join(space.root, 'target.parquet'), join(space.root, 'links/linked.parquet'));
    expect(await rowsOf((await space.open(['links'])).warehouse, 'FROM linked')).toEqual([[1]]);
  });

  test.each([
    [['clash/a.csv', 'clash/A.jsonl'], 'would both be the table'],
    [['none/notes.txt'], 'holds no'],
    [['empty/a.csv'], 'a.csv cannot be read'],
  ])('holding %j is refused', async (files, why) => {
    for (const file of files) space.write(file, file.startsWith('empty') ? '' : '[{"a": 1}]');
    expect((await failureOf(space.open([files[0].split('/')[0]]))).problem.cause).toContain(why);
  });

  test.skipIf(!hasSharedData)('of public data has its declared tables and rows', async () => {
    const folder = databaseFolder('datasets', 'nycflights13');
    const { tables } = await (await space.open([folder])).warehouse.catalog();
    const declared = readTables(folder).map(({ name, rowCount }) => [name, rowCount]);
    expect(tables.map(({ name, estimatedRows }) => [name, estimatedRows])).toEqual(declared.sort());
  });
});

test('Parquet is queried in place', async () => {
  await space.duckDb(undefined, "COPY (SELECT 1 AS n) TO '$ROOT/live.parquet'");
  const { warehouse } = await space.open(['live.parquet']);
  await space.duckDb(undefined, "COPY (SELECT 2 AS n) TO '$ROOT/live.parquet'");
  expect(await rowsOf(warehouse, 'FROM live')).toEqual([[2]]);
});

test('a load can be stopped', async () => {
  const controller = new AbortController();
  const path = space.write('long.csv', 'a,b\n' + '1,x\n'.repeat(500_000));
  const onEvent = () => setTimeout(() => controller.abort(), 1);
  const failure = await failureOf(space.open([path], { signal: controller.signal, onEvent }));
  expect(failure).toBe(controller.signal.reason);
});

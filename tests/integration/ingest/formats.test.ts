import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { writeXlsx } from 'hucre/xlsx';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { loaded, sessionWith, workbook } from './loading.js';
import { testLoaded } from './loading-together.js';

const ROWS = [
  ['Café Müller', 1.234],
  ['Crêperie à côté', 20.5],
];
const TEXT = `name,n\n${ROWS.join('\n')}\n`;
const SHEET = { s: [['name', 'n'], ...ROWS] };
const RECORDS = ROWS.map(([name, n]) => ({ name, n }));
const cells = (tag, row) => `<tr>${row.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;

testLoaded(
  [
    ['t.xlsx', workbook(SHEET)],
    ['t.xls', workbook(SHEET, { bookType: 'biff8' })],
    ['t.xlsx', workbook({ ...SHEET, Notes: [['Ask Kim']] })],
    ['t.ods', workbook(SHEET, { bookType: 'ods' })],
    ['t.csv', workbook(SHEET)],
    ['t.xls', workbook(SHEET, { bookType: 'xlml' })],
    ['t.xls', `<html><table>${SHEET.s.map((row) => cells('td', row)).join('')}</table></html>`],
    ['t.xlsx', TEXT],
    ['t.txt', JSON.stringify(RECORDS)],
    ['t.json', JSON.stringify({ page: 1, data: { items: RECORDS } }, null, 2)],
    ['t.json', iconv.encode(JSON.stringify(RECORDS), 'utf-16')],
    ['t.jsonl.gz', gzipSync(RECORDS.map((record) => JSON.stringify(record)).join('\n'))],
    ['t.csv.gz', gzipSync(TEXT)],
    ['t.csv', iconv.encode(TEXT, 'windows-1252')],
    ['t.csv', iconv.encode(TEXT.replaceAll(',', '\t'), 'utf-16')],
    ['t.csv', TEXT.normalize('NFD').replace('\n', '\r\n').replace('4\n', '4\r')],
    ['t.csv', 'sep=;\nname;n\nCafé Müller;1,234\nCrêperie à côté;20,5\n'],
  ],
  (file, content) => ({ content, extension: file.slice(1) }),
)('%s is read for what it is (%#)', ({ names, rows, tables }) => {
  // It is named after its file alone.
  expect([tables[0].name, names, rows]).toEqual([
    expect.stringMatching(/^t\d+$/),
    ['name', 'n'],
    ROWS,
  ]);
});

test('an encoding that shows only late is found', async () => {
  const text = `name,n\n${`${'plain'.repeat(40)},1\n`.repeat(8000)}${ROWS.join('\n')}\n`;
  const { sql } = await loaded(iconv.encode(text, 'windows-1252'));
  expect((await sql("FROM t WHERE name NOT LIKE 'plain%'")).rows).toEqual(ROWS);
});

test.each([false, true])("a sheet's cells keep their meaning (1904: %s)", async (date1904) => {
  const day = 45_306 - (date1904 ? 1462 : 0);
  const number = (v, z) => ({ t: 'n', v, z });
  const rows = [
    ['day', 'at', 'time', 'zip', 'share', 'mixed', 'Due date', 'note'],
    [
      number(day, 'd/m/yy'),
      number(day + 0.5, 'd/m/yy h:mm'),
      number(0.75, 'h:mm'),
      number(1067, '00000'),
      number(0.25, '0%'),
      1.234,
      day,
      1.5,
    ],
    [
      number(day + 1, 'd/m/yy'),
      null,
      null,
      number(10115, '00000'),
      '50%',
      '2,5',
      day + 1,
      'a\n\n"b"',
    ],
  ];
  const table = await loaded(workbook({ rows }, { date1904 }), {}, 't.xlsx');
  expect(table.rows).toEqual([
    ['2024-01-15', '2024-01-15T12:00:00', '18:00:00', '01067', 0.25, 1.234, '2024-01-15', '1.5'],
    ['2024-01-16', null, null, '10115', 0.5, 2.5, '2024-01-16', 'a\n\n"b"'],
  ]);
});

/** A small zip file whose directory says that a sheet unpacks to 2 GB. */
function swollen() {
  const zip = Buffer.from(
    zipSync({ 'xl/worksheets/sheet1.xml': new Uint8Array(10) }, { level: 0 }),
  );
  zip.writeUInt32LE(2e9, zip.lastIndexOf('PK\x01\x02') + 24);
  return zip;
}

const encrypted = await writeXlsx({
  sheets: [{ name: 's', rows: [['a'], [1]] }],
  encryption: { password: 'secret', spinCount: 1 },
});

test.each([
  ['t.xlsx', 'it is encrypted', encrypted],
  ['t.xlsx', 'cut off', workbook(SHEET).subarray(0, 4000)],
  ['t.xls', 'cut off', workbook(SHEET, { bookType: 'biff8' }).subarray(0, 1500)],
  ['t.xlsx', 'it is empty', workbook({ s: [] })],
  ['t.xlsx', 'too large', swollen()],
  ['t.csv', 'it is empty', ' \n\n'],
  ['t.csv.gz', 'cut off', gzipSync(TEXT).subarray(0, 30)],
  ['t.csv', 'cut off in row 4', 'a,b,c\nx,1,2\ny,3,4\nz,5'],
  ['t.csv', 'row 3 has a quote', 'a,b\n5,6\n1,"2\n3,4\n'],
  ['t.csv', 'row 3 has more', 'a,b\nx,2\nSmith, J,5\ny,7\n'],
  ['t.csv', 'decimal commas', 'n\n1,5\n2,5\n'],
  ['t.csv', 'more than 4096 columns', 'a,'.repeat(5000)],
  ['t.csv', 'web page', '<!DOCTYPE html><p>Please sign in</p>'],
  ['t.csv', 'pdf file', '%PDF-1.7\n1 0 obj\n'],
  ['t.json', 'cut off', '[{"a": 1}, {"a": 2}, {"a"'],
])('%s is refused: %s', async (file, why, content) => {
  const { text, code } = await loaded(content, {}, file);
  expect([code, text]).toEqual([
    expect.stringMatching(/bad-source|too-large/),
    expect.stringContaining(why),
  ]);
});

test('a sheet or a file that cannot be read does not stop the others', async () => {
  const unclear = [['day'], ['01/02/2024']];
  const book = workbook({ Good: SHEET.s, Unclear: unclear });
  const { load, cwd } = sessionWith({ 'in/a.csv': TEXT, 'in/b.csv': '', 'in/c.xlsx': book });
  const { tables, notices } = await load('in');
  expect(tables.map(({ name, sheet }) => [name, sheet])).toEqual([
    ['a', null],
    ['c_Good', 'Good'],
  ]);
  expect(notices).toEqual([
    expect.stringMatching(/b\.csv.*empty/),
    expect.stringMatching(/"Unclear".*--dates/),
  ]);
  expect((await load('in/c.xlsx', { sheet: 'Other' })).text).toContain(
    'Its sheets are "Good", "Unclear"',
  );
  expect(readFileSync(join(cwd, 'in/c.xlsx'))).toEqual(book);
});

test('a pattern gives a table each, or one stack', async () => {
  const { load, sql } = sessionWith({
    'm1.csv': 'a,n\nx,1\n',
    'm2.csv': 'n,a\n2.5,y\n',
    'm3.csv': 'a,n\nz,\n',
    'other.csv': 'b\n1\n',
  });
  expect((await load('m*.csv')).tables.map(({ name }) => name)).toEqual(['m1', 'm2', 'm3']);
  await load('m*.csv', { table: 'year' });
  expect((await sql('FROM year')).rows).toEqual([
    ['x', 1],
    ['y', 2.5],
    ['z', null],
  ]);
  expect((await load('*.csv', { table: 'year' })).text).toContain('other.csv has other columns');
});

test('a formula with no saved value is counted as left out, and one that gives no text is not', async () => {
  const rows = [['item', 'amount'], ...Array.from({ length: 20 }, (_, at) => [`i${at}`, 5])];
  rows[3][1] = { t: 'n', f: 'B2*2' };
  rows[5][1] = { t: 's', v: '', f: '""' };
  const { sql } = await loaded(workbook({ s: rows }), {}, 't.xlsx');
  const answer = await sql('SELECT sum(amount) FROM t');
  expect(answer.rows).toEqual([[90]]);
  expect(answer.notices.join()).toMatch(/leaves out 1 of 19 values.*"#CALC!" in row 4/);
});

test('an old workbook is read in its code page', async () => {
  const sheet = {
    s: [
      ['name', 'n'],
      ['Fee in E', 1],
      ['Rent', 2],
    ],
  };
  const bytes = workbook(sheet, { bookType: 'biff5' });
  // The library writes only ASCII. This is the euro sign in Windows-1252.
  bytes[bytes.indexOf('in E') + 3] = 0x80;
  const { rows } = await loaded(bytes, {}, 't.xls');
  expect(rows[0]).toEqual(['Fee in €', 1]);
});

test('a sheet keeps the parts of a time, and the places of cells after a gap', async () => {
  const at = (v) => ({ t: 'n', v, z: 'yyyy-mm-dd hh:mm:ss' });
  const sheet = {
    s: [
      ['a', 'b', 'c', 'at'],
      ['x\t', 'y\n', 'z ', at(45_296 + 3723.045 / 86_400)],
      ['x', null, null, at(45_657 + 86_399 / 86_400)],
      [null, null, 'z', at(45_296)],
    ],
  };
  const { sql } = await loaded(workbook(sheet), {}, 't.xlsx');
  expect((await sql('SELECT a, b, c, "at"::TEXT FROM t')).rows).toEqual([
    ['x', 'y', 'z', '2024-01-05 01:02:03.045'],
    ['x', null, null, '2024-12-31 23:59:59'],
    [null, null, 'z', '2024-01-05 00:00:00'],
  ]);
});

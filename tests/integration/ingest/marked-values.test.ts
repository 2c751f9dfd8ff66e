import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { csv, loaded, workbook } from './loading.js';
import { testLoaded } from './loading-together.js';

function columnFile(values, options = {}, name = 'amount') {
  return {
    content: csv([['key', name], ...values.map((value, at) => [`r${at}`, value])]),
    options,
  };
}
const column = (values, name?) => loaded(columnFile(values, {}, name).content);
const valuesOf = (rows) => rows.map(([, value]) => value);

testLoaded(
  [
    [
      ['8978 p', '120', ': c', '7 ep'],
      [8978, 120, null, 7],
    ],
    [
      ['6.1(P)', '(2.5)', '4 [r]', '3*'],
      [6.1, -2.5, 4, 3],
    ],
    [
      ['5% e', '7%'],
      [0.05, 0.07],
    ],
  ],
  (written) => columnFile(written),
)(
  'figures with flags count, and every answer names the flags: %j',
  ({ rows, notices }, _, expected) => {
    expect(valuesOf(rows)).toEqual(expected);
    expect(notices).toEqual([expect.stringContaining('without their flags')]);
  },
);

testLoaded(
  [
    ['amount', ['1.2 B', '500']],
    ['amount', ['1.2 b', '500 m']],
    ['amount', ['£1.20', '45 p']],
    ['House number', ['12 b', '14']],
    ['Room', ['101 d', '102']],
  ],
  (name, written) => columnFile(written, {}, name),
)('letters that may be no flag keep %s as text: %j', ({ rows }, _, written) => {
  expect(valuesOf(rows)).toEqual(written);
});

testLoaded(
  [
    [['100 CR', '40.50', '1,200.00CR'], {}, [-100, 40.5, -1200]],
    [['£100 DR', '£40'], {}, [-100, 40]],
    [['100 Dr', '40 Dr'], {}, [100, 40]],
    [['100 CR', '40 DR'], { negative: 'dr' }, [100, -40]],
    [['100 Cr', '40 Dr.', '5'], { negative: 'amount=cr' }, [-100, 40, 5]],
    [['USD 100', 'USD 40'], {}, [100, 40]],
    [['100 eur', '40 eur'], {}, [100, 40]],
  ],
  (written, options) => columnFile(written, options),
)('%j with %j is %j', ({ rows, notices }, _written, _options, expected) => {
  expect([valuesOf(rows), notices]).toEqual([expected, []]);
});

test.each([[['100 CR', '40 DR']], [['1.25 Cr', '4500']]])(
  '%j is not guessed at',
  async (written) => {
    expect((await column(written)).text).toMatch(/"amount" has amounts marked C.*--negative dr/s);
  },
);

test('a time at a named offset is a moment', async () => {
  const written = ['2024/03/01 3:04:05 PM GMT+1', '2024/03/01 9:00:00 AM GMT-3:30'];
  const worded = await column(['Mar 1, 2024 3:04:05 PM UTC', 'Mar 2, 2024 1:00:00 AM UTC']);
  expect(worded.columns[1].type).toBe('timestamp');
  const { sql } = await column(written, 'sent');
  expect((await sql("SELECT strftime(timezone('UTC', sent), '%d %H:%M') FROM t")).rows).toEqual([
    ['01 14:04'],
    ['01 12:30'],
  ]);
});

test("a sheet's versions are what their format shows", async () => {
  const shown = (v, z) => [
    { t: 'n', v, z },
    { t: 'n', v, z },
  ];
  const rows = [['App version', 'price'], shown(1.1, '0.0'), shown(1.1, '0.00'), shown(2, '0.0')];
  expect((await loaded(workbook({ s: rows }), {}, 't.xlsx')).rows).toEqual([
    ['1.1', 1.1],
    ['1.10', 1.1],
    ['2.0', 2],
  ]);
});

testLoaded(
  [['Café'], ['Größe', 'ß'], ['Crème', 'Niño'], ['Müller £'], ['Köln €'], ['½ m²', 'Åse']],
  (...names) => ({
    content: iconv.encode(`name,n\n${names.map((name) => `${name},1\n`).join('')}`, 'windows-1252'),
  }),
)('a very short Windows-1252 file keeps %j', ({ rows, said }, ...names) => {
  expect(rows.map(([name]) => name)).toEqual(names);
  expect(said).toMatch(/read as windows-1252, as in ".*--encoding/);
});

testLoaded(['', 'sep=;\n', 'Relevé de compte\n\n', 'Solde;1 234,56\nMars 2024\n\n'], (top) => {
  const lines = Array.from({ length: 12 }, (_, at) => `Shop ${at};${at},50 €\n`);
  return { content: `${top}Libellé;Montant\n${lines.join('')}` };
})('decimal commas delimit nothing under %j', ({ names, rows }) => {
  expect([names, rows[3]]).toEqual([
    ['Libellé', 'Montant'],
    ['Shop 3', 3.5],
  ]);
});

test('a large file whose first dates show no order is not guessed at', async () => {
  const lines = Array.from(
    { length: 30_000 },
    (_, at) => `01/0${at < 9000 ? 1 : 2}/2024,Shop,${at % 7}\n`,
  );
  expect((await loaded(`day,shop,n\n${lines.join('')}`)).text).toContain('--dates dmy');
});

test('a large sheet keeps its gaps, text and fractions', async () => {
  const filler = Array.from({ length: 9000 }, (_, at) => [
    `Customer ${at}`,
    'some code',
    at % 9,
    0.5,
  ]);
  const late = [
    [' Zoe ', 1.25, 3, 1.234],
    ['Two\nlines', 'x', 4],
  ];
  const book = workbook({ s: [['name', 'code', 'n', 'share'], ...filler, ...late] });
  const { sql, tables } = await loaded(book, {}, 't.xlsx');
  expect(tables).toMatchObject([{ name: 't', sheet: 's', rowCount: 9002 }]);
  expect((await sql("FROM t WHERE name NOT LIKE 'C%'")).rows).toEqual([
    ['Zoe', '1.25', 3, 1.234],
    ['Two\nlines', 'x', 4, null],
  ]);
});

test('commas between thousands delimit nothing among tabs', async () => {
  const lines = Array.from({ length: 12 }, (_, at) => `Shop ${at}\t1,20${at % 9}.50\t\n`);
  const { rows } = await loaded(`Balance :\t50,000.00\n\nPayee\tDebit\t\n${lines.join('')}`);
  expect(rows[3]).toEqual(['Shop 3', 1203.5]);
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LAYOUTS } from './layouts.js';
import { csv, grid, loaded, sessionWith, workbook } from './loading.js';
import { testLoaded } from './loading-together.js';

const tableOf = (text) => {
  const [names, ...rows] = grid(text);
  return { names: names.map(String), rows };
};

describe('a text file and a sheet give the same table', () => {
  const cases = Object.entries(LAYOUTS).map(([title, [saved, table = saved]], at) => ({
    ...{ title, name: `s${at}` },
    ...{ saved: grid(saved), table: tableOf(table) },
  }));
  const texts = () =>
    Object.fromEntries(cases.map(({ name, saved }) => [`${name}.csv`, csv(saved)]));
  const book = () => ({
    'book.xlsx': workbook(Object.fromEntries(cases.map(({ name, saved }) => [name, saved]))),
  });

  test.each([
    ['each text file', texts, ''],
    ['each sheet of a workbook', book, 'book_'],
  ])('from %s', async (_, write, prefix) => {
    const files = write();
    const { load, sql } = sessionWith(files);
    const { tables, text } = await load(Object.keys(files));
    expect(tables, text).toHaveLength(cases.length);
    for (const { title, name, table } of cases) {
      const { columns, rows } = await sql(`FROM ${prefix}${name}`);
      expect.soft({ names: columns.map((column) => column.name), rows }, title).toEqual(table);
    }
  });
});

const REPORT = csv(grid(LAYOUTS['a profit and loss report'][0]));

test('every dropped row is named, with the reason', async () => {
  const { said } = await loaded(REPORT);
  expect(said).toContain('The column names are in row 5.');
  expect(said).toContain('above the table: rows 1 ("Harbour Bikes Ltd"), 2');
  expect(said).toContain('5 totals of other rows: rows 9 ("Total Income"), 12');
  expect(said).toContain('3 section headings: rows 6 ("Income"), 10');
  expect(said).toContain('1 note: row 20');
});

testLoaded(
  [
    [{ keepRows: '18' }, ['Bike sales', 'Repairs', 'Parts', 'Rent', 'Wages', 'Net Profit']],
    [{ dropRows: '7-8,16' }, ['Parts', 'Rent']],
    [{ lastRow: '9' }, ['Bike sales', 'Repairs']],
    [{ headerRow: '7', lastRow: '9', keepRows: 'all' }, ['Repairs', 'Total Income']],
  ],
  (options) => ({ content: REPORT, options }),
)('%j overrides the layout', ({ rows }, _, accounts) => {
  expect(rows.map(([account]) => account)).toEqual(accounts);
});

test('headings can be kept as a column', async () => {
  const { rows } = await loaded(REPORT, { sections: 'Group' });
  expect(rows.map((row) => row.at(-1))).toEqual([
    'Income',
    'Income',
    'Cost of Sales',
    'Expenses',
    'Expenses',
  ]);
});

test('a row that may be a total stays, and every answer says so', async () => {
  const { rows, notices } = await loaded('Firm,Sales\nShell,50\nTotal,40\nEni,30\n');
  expect(rows).toHaveLength(3);
  expect(notices).toEqual([expect.stringMatching(/might be a total: row 3.*--drop-rows 3/)]);
});

test('a first row with a word for a number is data', async () => {
  const { names, rows } = await loaded(
    'Firm,Sales,Cost\nAlder,pending,unknown\nBirch,4,1\nCedar,5,2\n',
  );
  expect([names, rows.length]).toEqual([['Firm', 'Sales', 'Cost'], 3]);
});

test('tables under one another become a table each', async () => {
  const text =
    'Region,Target\nWest,5\nEast,6\n\nOrders\nDay,Item,Qty\n2024-01-15,Nut,1\n2024-01-16,Pin,2\n2024-01-17,Nut,4\n';
  const { tables } = await loaded(text);
  expect(tables.map(({ name, rowCount }) => [name, rowCount])).toEqual([
    ['t', 3],
    ['t_2', 2],
  ]);
});

test('merged cells are spread over their rows and columns', async () => {
  const rows = grid(
    'Region | Rep | 2024 |\n | | Plan | Actual\nWest | Kim | 1 | 2\n | Lee | 3 | 4',
  );
  const book = workbook({ s: { rows, merges: ['A1:A2', 'B1:B2', 'C1:D1', 'A3:A4'] } });
  expect(await loaded(book, {}, 't.xlsx')).toMatchObject(
    tableOf('Region | Rep | 2024 Plan | 2024 Actual\nWest | Kim | 1 | 2\nWest | Lee | 3 | 4'),
  );
});

describe('a large file', () => {
  // Enough to pass 256 KiB, above which a file is read in one pass.
  const lines = Array.from({ length: 10_000 }, (_, at) => `Customer ${at},2024-01-15,${at % 7},`);
  const total = lines.reduce((sum, _, at) => sum + (at % 7), 0);
  const ending = (last) => ['name,day,n,late', ...lines, last, 'Last,2024-01-15,0,', ''].join('\n');

  test('has its late text tidied too', async () => {
    const { sql } = await loaded(
      ['name,day,n,late', ...lines, ' Zoe\u0308 ,2024-01-15,0,'].join('\n'),
    );
    expect((await sql("SELECT name FROM t WHERE name NOT LIKE 'C%'")).rows).toEqual([['Zo\u00eb']]);
  });

  testLoaded(
    [
      ['Plain,2024-01-15,1,', [10_002, total + 1, 'BIGINT', null]],
      ['Half,2024-01-15,0.5,', [10_002, total + 0.5, 'DOUBLE', null]],
      ['Zeros,2024-01-15,007,', [10_002, total + 7, 'VARCHAR', null]],
      ['Late,2024-01-15,0,12', [10_002, total, 'BIGINT', 12]],
      [`Subtotal,,${total},`, [10_001, total, 'BIGINT', null]],
      [`,,${total},`, [10_001, total, 'BIGINT', null]],
      ['name,day,n,late', [10_001, total, 'BIGINT', null]],
      ['Total Energies,2024-01-15,3,', [10_002, total + 3, 'BIGINT', null]],
    ],
    (line) => ({ content: ending(line) }),
  )('heeds a late %s', async ({ name, sql }, _, expected) => {
    const { rows } = await sql(
      `SELECT count(*), sum(try_cast(n AS DOUBLE)), typeof(first(n)), max(late) FROM ${name}`,
    );
    expect(rows).toEqual([expected]);
  });

  test.each([
    ['"Open,2024-01-15,3,', 'quote that is not closed'],
    ['A,B,2024-01-15,3,4', 'row 10002 has more'],
  ])('is refused for a late %s', async (line, why) => {
    expect((await loaded(ending(line))).text).toContain(why);
  });
});

describe('a grouped report', () => {
  const record = fc.tuple(
    fc.constantFrom('Alder', 'Total Energies', 'Sum Co', 'Net Total Ltd'),
    fc.integer({ min: -9, max: 40 }),
  );
  const groups = fc.array(fc.array(record, { minLength: 1, maxLength: 4 }), {
    minLength: 1,
    maxLength: 3,
  });
  const sum = (records) => records.reduce((all, [, amount]) => all + amount, 0);
  const labels = fc.constantFrom('Total %', '% Total', 'Subtotal');

  testLoaded(fc.sample(fc.tuple(groups, labels), { seed: 7, numRuns: 15 }), (all, label) => {
    const body = all.flatMap((records, at) => [
      ...records.map(([name, amount]) => [`Area ${at}`, name, '2024-01-15', amount]),
      [label.replace('%', `Area ${at}`), null, null, sum(records)],
    ]);
    const grand = ['Grand Total', null, null, sum(all.flat())];
    return { content: csv([['Area', 'Firm', 'Day', 'Amount'], ...body, grand]) };
  })('loses no record, and keeps no total (%#)', ({ rows }, all) => {
    expect(rows.map(([, name, , amount]) => [name, amount])).toEqual(all.flat());
  });
});

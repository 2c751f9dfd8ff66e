import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, onTestFinished, test } from 'vitest';
import { findDataFiles, loadFiles } from '../../../kernel-lib/src/ingest/index.js';
import { quoteName } from '../../../kernel-lib/src/protocol/index.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { LAYOUTS } from '../ingest/layouts.js';
import { csv, grid } from '../ingest/loading.js';
import { expectExplained, fuzz, mutated, oneOf, promptly, pumped } from './fuzz.js';

/** Gives a function from a file's bytes to its tables, or to nothing if it is rightly refused. */
async function openLoader() {
  const path = join(scratchFolder(), 't.csv');
  const instance = await DuckDBInstance.create(':memory:', { threads: '1' });
  const connection = await instance.connect();
  onTestFinished(() => instance.closeSync());
  async function load() {
    const { tables } = await loadFiles(connection, await findDataFiles(path, {}));
    const read = [];
    for (const { name, notes } of tables) {
      const result = await connection.runAndReadAll(`FROM ${quoteName(name)}`);
      read.push({
        names: result.columnNames(),
        rows: result.getRowsJson(),
        said: notes.join('\n'),
      });
      await connection.run(`DROP TABLE ${quoteName(name)}`);
    }
    await connection.run('DROP SCHEMA IF EXISTS left_out CASCADE');
    return read;
  }
  return (content) => {
    writeFileSync(path, content);
    return promptly(() =>
      load().catch((error) => {
        // The loader words any error as the file's fault, its own mistakes too.
        const isOwn = /^(Type|Range)Error|(Binder|Parser|Conversion|INTERNAL|Catalog) Error/;
        if (!error.problem || isOwn.test(error.cause)) throw error;
        expectExplained(error.problem);
      }),
    );
  };
}

const local = (locale, more) => (amount) =>
  amount.toLocaleString(locale, { minimumFractionDigits: 2, ...more });
const STYLES = {
  plain: String,
  grouped: local('en'),
  german: local('de'),
  french: local('fr'),
  swiss: local('de-CH'),
  indian: local('en-IN'),
  dollars: local('en', { style: 'currency', currency: 'USD', currencySign: 'accounting' }),
  euros: local('de', { style: 'currency', currency: 'EUR' }),
  trailing: (amount) => `${Math.abs(amount).toFixed(2)}${amount < 0 ? '-' : ''}`,
};

const report = fc.record({
  groups: fc.array(
    fc.array(
      fc.tuple(
        oneOf('Alder', 'Total Energies', 'Müller, A.', 'The "Sum" Co', 'NA', 'Max', 'a;b', 'x\ny'),
        fc.oneof(fc.integer({ min: -99_999, max: 999_999_999 }), fc.nat(9999)).map((n) => n / 100),
      ),
      { minLength: 2, maxLength: 5 },
    ),
    { minLength: 1, maxLength: 3 },
  ),
  style: oneOf(...Object.keys(STYLES)),
  delimiter: oneOf(',', ';', '\t', '|'),
  title: oneOf([], [['Sales report']], [['Sales, 2024'], []], [['Account:', 'Main'], []]),
  subtotal: oneOf('', 'Subtotal', 'Total Area'),
  total: oneOf('', 'Total', 'Grand Total', 'Summe'),
  foot: oneOf([], [[], ['Source: ledger']], [['Generated on 2024-03-01 10:15']]),
  isPadded: fc.boolean(),
  end: oneOf('\n', '\r\n', '\r'),
  encoding: oneOf('utf8', 'utf16le'),
  addBOM: fc.boolean(),
});

function bytesOf({ groups, style, delimiter, title, subtotal, total, foot, ...saved }) {
  const sum = (records) => records.reduce((all, [, amount]) => all + Math.round(amount * 100), 0);
  const totalRow = (label, records) =>
    label ? [[label, '', '', STYLES[style](sum(records) / 100)]] : [];
  const body = groups.flatMap((records, at) => [
    ...records.map(([name, amount]) => [`Area ${at}`, name, '2024-01-15', STYLES[style](amount)]),
    ...totalRow(subtotal.replace('Area', `Area ${at}`), records),
  ]);
  const rows = [
    ...title,
    ['Area', 'Firm', 'Day', 'Amount'],
    ...body,
    ...totalRow(total, groups.flat()),
    ...foot,
  ];
  const quoted = (cell = '') =>
    /["\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const lines = rows.map((row) =>
    Array.from({ length: saved.isPadded ? 4 : row.length }, (_, at) => quoted(row[at])).join(
      delimiter,
    ),
  );
  const addBOM = saved.addBOM || saved.encoding !== 'utf8';
  return iconv.encode(lines.join(saved.end) + saved.end, saved.encoding, { addBOM });
}

test('a report gives its records, each with its amount, however it is saved', async () => {
  const load = await openLoader();
  await fuzz(report, 10, async (given) => {
    const tables = await load(bytesOf(given));
    const records = tables?.[0].rows.map(([, name, , amount]) => [name, Number(amount)]);
    expect(records, tables?.[0].said).toEqual(given.groups.flat());
  });
});

const CELLS = [
  '',
  '',
  'Total',
  'Average',
  'of which',
  'n/a',
  '-',
  '#REF!',
  'Note:',
  '2024',
  '1/2/24',
  'Q1',
  '7%',
  '(3)',
  '0',
  'x',
  'true',
  '007',
  '1e400',
  'rowid',
  'row',
  'a"b',
  ' ',
  '١٢',
];
const layouts = oneOf(...Object.values(LAYOUTS).map(([saved]) => saved));
const edit = fc.tuple(fc.nat(4), fc.nat(), fc.nat(), oneOf(...CELLS));

/** A known layout with some cells and rows changed, and a number of its own in place of each figure. */
const rearranged = fc.tuple(layouts, fc.array(edit, { maxLength: 4 })).map(([saved, edits]) => {
  const rows = grid(saved);
  for (const [kind, down, across, cell] of edits) {
    const [at, row] = [down % rows.length, rows[down % rows.length]];
    if (kind === 0) rows.splice(across % rows.length, 0, [...row]);
    else if (kind === 1 && rows.length > 1) rows.splice(at, 1);
    else if (kind === 2) rows.splice(at, 0, [cell]);
    else row[across % (row.length + 1)] = cell;
  }
  const isFigure = (cell) => typeof cell === 'number' && (cell < 1900 || cell > 2100);
  let count = 0;
  return rows.map((row) =>
    row.map((cell) => (isFigure(cell) ? 100_003 + (++count) ** 2 * 37 : cell)),
  );
});

test('a number that is in no table is in a row or column that a note accounts for', async () => {
  const load = await openLoader();
  await fuzz(rearranged, 10, async (rows) => {
    const tables = await load(csv(rows));
    if (!tables) return;
    const held = JSON.stringify(tables.map(({ names, rows }) => [names, rows]));
    const said = tables.map((table) => table.said).join('\n');
    for (const [at, row] of rows.entries()) {
      if (row.every((cell) => !(cell > 100_000 && cell < 1e9) || held.includes(cell))) continue;
      expect(said, `Row ${at + 1} is lost`).toMatch(
        new RegExp(`(Dropped|leaves out).*(\\b${at + 1}\\b|\\d+ more)`),
      );
    }
  });
});

const texts = fc.oneof(
  rearranged.map(csv),
  report.map((given) => bytesOf({ ...given, encoding: 'utf8' }).toString()),
  oneOf(
    '[{"a": 1, "b": "x"}, {"a": 2.5, "b": null}]',
    '{"a": 1}\n{"A": "n/a", "c": [1]}\n',
    '{"rows": [{"a": "2024-01-15"}]}',
  ),
);

test('a damaged file is loaded, or refused with a cause and a remedy', async () =>
  fuzz(mutated(texts, CELLS), 10, await openLoader()));

test('a file with a long cell, line or run of lines is dealt with promptly', async () =>
  fuzz(pumped(texts, 100_000), 2, await openLoader()));

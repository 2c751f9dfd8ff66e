import { expect, test } from 'vitest';
import { renderAnswer } from '../../../kernel-lib/src/render/index.js';
import { column, result } from './tables.js';

const card = (parts) =>
  renderAnswer({ ...result('n', [[1]]), ...parts }, { chart: false })['text/html'].split(
    '</style>',
  )[1];

test("explains the guard's LIMIT on hover, aloud when it cut the result, and never the author's", () => {
  const limited = (sql, truncated) =>
    card({ sql: 'FROM t LIMIT 10001', origin: { sql }, truncated });
  const [onHover, aloud] = ['title="Askbook added', '>Askbook added the limit of 10001'];
  expect(limited('FROM t', false)).toContain(onHover);
  expect(limited('FROM t', false)).not.toContain(aloud);
  expect(limited('FROM t', true)).toContain(aloud);
  expect(limited('FROM t LIMIT 10001', true)).not.toContain('Askbook added');
});

test('sets a routine notice quietly, after the warnings', () => {
  expect(card({ notices: ['Usual.', 'Odd.'], routineNotices: ['Usual.'] })).toContain(
    '<p class="ab-notice" dir="auto">Odd.</p><p class="ab-note" dir="auto">Usual.</p>',
  );
});

test("sets a message's commands as code, and leaves other backticks alone", () => {
  const code = '<code class="ab-code">askbook &lt;b&gt;</code>.';
  expect(card({ sql: null, text: 'Run `askbook <b>`.' })).toContain(code);
  expect(card({ notices: ['Run `askbook <b>`.'] })).toContain(code);
  expect(card({ sql: null, text: 'Write sql`…` here.' })).toContain('sql`…`');
  expect(card({ sql: 'FROM t', text: 'Name: `a`.' })).toContain('Name: `a`.');
});

test('labels inferred meanings by the field, and not by what a value spells', () => {
  const reading = [{ label: 'Filter', value: 'Source is (inferred)' }];
  expect(card({ trust: 'compiled', reading })).toContain('from your definitions');
  expect(card({ trust: 'compiled', inferred: ['Year', 'Month'] })).toContain(
    'title="No person has confirmed: Year; Month">from meanings inferred from the data',
  );
});

test('does not ask for a detail when it withheld the rows', () => {
  expect(card({ status: 'clarify', withheldSql: 'FROM t' })).toContain('>Not answered<');
  expect(card({ status: 'clarify' })).toContain('>Needs a detail<');
});

test("writes a table's months by name", () => {
  const columns = ['month', 'week'].map((grain) => column(grain, 'date', { grain }));
  const rows = Array(2).fill(['2026-06-01', '2026-06-01']);
  expect(card({ columns, rows })).toContain('<td>Jun 2026</td><td>2026-06-01</td>');
});

import { describe, expect, test } from 'vitest';
import { createAnswer, OUTPUT_MIME } from '../../../kernel-lib/src/protocol/index.js';
import {
  answerToText,
  renderAnswer,
  renderProgress,
} from '../../../kernel-lib/src/render/index.js';
import { day, result, scattered, times } from './tables.js';

const render = (answer) => renderAnswer(answer, { chart: true });
const markup = (answer) => render(answer)['text/html'].replace(/^<style>.*?<\/style>/, '');
const words = (answer) => markup(answer).replace(/<[^>]*>/g, '');
const picture = (answer) =>
  Buffer.from(/base64,([^"]+)/.exec(markup(answer))[1], 'base64').toString();

describe.each([
  ['HTML', words],
  ['text', answerToText],
])('the %s form', (_, show) => {
  test('has every part of an answer', () => {
    const shown = show(
      result('revenue', [[1234.5]], {
        text: 'Revenue rose.',
        trust: 'generated',
        model: { where: 'local', name: 'tiny' },
        notices: ['Fell back.'],
        reading: [{ label: 'Dates', value: 'last March' }],
        choices: ['And in April?'],
        timings: { totalMs: 2340 },
      }),
    );
    const parts = [
      '1,234.5',
      'Revenue rose.',
      'a lead to verify',
      'local · tiny',
      'Fell back.',
      'last March',
    ];
    for (const part of [...parts, 'And in April?', 'SELECT * FROM t', 'row cap 10,000', '2.3 s']) {
      expect(shown).toContain(part);
    }
  });

  test('names a refusal, and shows withheld SQL as withheld', () => {
    const shown = show(
      createAnswer({ status: 'unavailable', question: 'q', withheldSql: 'SELECT 2' }),
    );
    expect(shown).toMatch(/Not answered/);
    expect(shown).toMatch(/withheld:?\s*SELECT 2/);
    expect(shown).toContain('no model');
  });

  test('reports truncation and an empty result', () => {
    expect(show(result('n', [[1]], { truncated: true, rowCap: 1 }))).toContain(
      'row cap stopped it at 1',
    );
    expect(show(result('n', []))).toContain('No rows.');
  });

  test('leaves the pill and NULLs off a listing', () => {
    const shown = show(
      result('table:text, about:text', [['orders', null]], { sql: null, rowCap: undefined }),
    );
    expect(shown).toContain('orders');
    expect(shown).not.toMatch(/no model|NULL/);
  });
});

describe('the HTML form', () => {
  test('shows one short row as figures, and keeps line breaks', () => {
    const shown = markup(result('city:text, n', [['Lima', 1200]], { text: 'One.\nTwo.' }));
    expect(shown).toContain('<dt>n</dt><dd>1,200</dd>');
    expect(shown).toMatch(/One\.<br \/>Two\./);
    expect(shown).not.toContain('<table');
  });

  test('escapes every value, in the picture too', () => {
    const evil = `"'><script>alert(1)</script>`;
    const columns = [
      { name: evil, type: 'text', nativeType: evil },
      { name: evil, type: 'number', nativeType: evil },
    ];
    const answer = result(
      'a',
      [
        [evil, 1],
        ['b', 2],
      ],
      {
        ...{
          columns,
          text: evil,
          sql: `SELECT '${evil}'`,
          withheldSql: evil,
          notices: [evil],
          choices: [evil],
        },
        ...{ model: { where: 'local', name: evil }, reading: [{ label: evil, value: evil }] },
      },
    );
    const progress = renderProgress([{ label: evil, detail: evil }])['text/html'];
    for (const shown of [markup(answer), picture(answer), progress]) {
      expect(shown).toContain('&lt;script&gt;');
      expect(shown).not.toMatch(/<script|"'/);
    }
  });

  test('shows the SQL exactly', () => {
    const sql = 'SELECT  a.order, 1.5e3 -- why\n\tFROM t /* open';
    expect(words(result('n', [[1]], { sql }))).toContain(sql);
  });

  test('has a picture of the chart, and no outside asset', () => {
    const answer = result('city:text, n', [
      ['Lima', 1],
      ['Oslo', 2],
    ]);
    expect(picture(answer)).toContain('>Oslo</text>');
    expect(render(answer)['text/html']).not.toMatch(/https?:|url\(|@import/);
    expect(renderAnswer(answer, { chart: false })['text/html']).not.toContain('<img');
  });
});

describe('a notebook stays small', () => {
  test.each([
    [
      'many rows',
      result(
        'day:date, n',
        times(10_000, (n) => [day(n), scattered(n)]),
      ),
    ],
    [
      'long values',
      result(
        'body:text',
        times(200, () => ['x'.repeat(50_000)]),
      ),
    ],
    [
      'many columns',
      result(
        times(200, (n) => `c${n}`).join(', '),
        times(500, () => times(200, scattered)),
      ),
    ],
  ])('with %s', (_, answer) => {
    const bundle = render(answer);
    expect(JSON.stringify(bundle).length).toBeLessThan(350_000);
    expect(bundle['text/html']).toMatch(/shows the first \d+ of/);
    expect(bundle['text/plain']).toMatch(/shows the first \d+ of/);
  });

  test('but keeps the receipt, as text', () => {
    const bundle = render(result('n', [[1]], { sent: [{ to: 'x', text: '<b>prompt' }] }));
    expect(bundle[OUTPUT_MIME].answer.sent).toEqual([{ to: 'x', text: '<b>prompt' }]);
    expect(bundle['text/html']).toMatch(/Sent to x \(9 bytes\).*&(lt|#60);b/s);
    expect(bundle['text/plain']).toContain('Sent to x (9 bytes):\n<b>prompt');
  });
});

describe('answerToText', () => {
  test('aligns wide characters and numbers', () => {
    const text = answerToText(
      result('city:text, n', [
        ['東京', 1200],
        ['e\u0301🙂', 5],
      ]),
    );
    expect(text.split('\n').slice(0, 4)).toEqual([
      'city      n',
      '----  -----',
      '東京  1,200',
      'e\u0301🙂       5',
    ]);
  });

  test('makes control characters harmless', () => {
    const evil = '\u001b[2J\u009b\r\u202e';
    const text = answerToText(
      result('a:text', [[`${evil}\n`], ['b']], { text: evil, sql: evil, notices: [evil] }),
    );
    expect(text.replaceAll('\n', '')).toMatch(/^[ -~]*$/);
    expect(text).toContain('\\u001b[2J\\u009b\\r\\u202e\\n');
  });

  test('prints every row', () => {
    expect(
      answerToText(
        result(
          'id',
          times(3000, (n) => [n]),
        ),
      ),
    ).toContain('\n2999\n');
  });
});

import { describe, expect, test } from 'vitest';
import * as display from '../../../kernel-lib/src/protocol/index.js';
import { chooseChart, renderAnswer } from '../../../kernel-lib/src/render/index.js';
import { column, day, result, scattered, times } from './tables.js';

test.each([
  [
    'number',
    [
      '-9007199254740993',
      -2,
      0.1,
      '0.10000000000000000001',
      10,
      9007199254740992,
      '9007199254740993',
      'Infinity',
      'NaN',
    ],
  ],
  [
    'timestamp',
    [
      '-infinity',
      '2024-11-03T01:30:00-04:00',
      '2024-11-03T01:10:00-05:00',
      '2024-11-03T01:10:00.000001-05:00',
      'infinity',
    ],
  ],
  ['date', ['0100-01-01 BC', '0044-03-15 BC', '0900-01-01', '2024-01-02', '12024-01-01']],
  ['text', ['', 'apple', 'Émile', 'item 2', 'item 10', 'Zoe']],
  ['boolean', [false, true]],
])('sorts a %s column, with NULL last both ways', (type, cells) => {
  const table = result(
    `a:${type}`,
    [null, ...cells.toReversed()].map((cell) => [cell]),
  );
  const sorted = (descending) => display.sortRows(table, { column: 0, descending }).flat();
  expect(sorted(false)).toEqual([...cells, null]);
  expect(sorted(true)).toEqual([...cells.toReversed(), null]);
});

describe('text for a spreadsheet', () => {
  const write = (cell, heading = column('a', 'text')) =>
    new display.DelimitedWriter([heading], '\t').lines([[cell]]).slice(0, -2);

  test.each(['=1', '+1', '-x', '@a', '\t=1', ' =1', '＝1'])('%j is no formula', (text) => {
    expect(write(text)).toBe(`"'${text}"`);
  });
  test.each([
    '007',
    '1.10',
    '1E5',
    '3-4',
    '2024-01',
    'MARCH1',
    '9:30',
    '50%',
    'true',
    '123456789012',
  ])('%j is not converted', (text) => expect(write(text)).toBe(`"\t${text}"`));
  test.each(['Oslo', '42', 'May', '221B Baker Street', '北京'])('%j is left alone', (text) => {
    expect(write(text)).toBe(text);
  });
  test('quotes what would split a cell, and keeps numbers but for long ids', () => {
    expect(write('a\t"b"\n=c')).toBe('"a\t""b""\n=c"');
    expect(write(-123456789012, column('total'))).toBe('-123456789012');
    expect(write(123456789012, column('order_id'))).toBe('"\t123456789012"');
  });
});

describe('many series', () => {
  const rows = times(36, (n) => [day(n % 3), `city ${Math.floor(n / 3)}`, Math.floor(n / 3) + 1]);
  const drawn = (item, more = {}, tail = 'GROUP BY 1, 2') =>
    chooseChart(
      result('day:date, city:text, n', rows, {
        sql: `SELECT day, city, ${item} FROM t ${tail}`,
        ...more,
      }),
    );
  const other = (chart) => chart.panels[0].series.find(({ name }) => name === 'Other')?.y;

  test.each(['sum(x) AS n', 'count(*) n', 'sum(x) FILTER (WHERE y) AS n'])(
    'of %s add up to Other',
    (item) => {
      expect(other(drawn(item))).toEqual([15, 15, 15]);
      expect(drawn(item).panels[0].series).toHaveLength(8);
    },
  );
  test.each([
    'avg(x) AS n',
    'count(DISTINCT x) AS n',
    'sum(x) / sum(y) AS n',
    'sum(x) OVER () AS n',
    'n',
  ])('of %s are never added up', (item) => {
    expect(other(drawn(item))).toBeUndefined();
    expect(drawn(item).notes.join()).toContain('8 largest of 12');
  });
  test('are not added up with subtotals among them, or rows missing', () => {
    expect(other(drawn('sum(x) AS n', {}, 'GROUP BY ROLLUP (1, 2)'))).toBeUndefined();
    expect(other(drawn('sum(x) AS n', { truncated: true }))).toBeUndefined();
  });
});

test('only all the parts of a total can become a pie, and only steps in order a line', () => {
  const styles = (item, tail = '') =>
    display.stylesFor(
      chooseChart(
        result(
          'city:text, n',
          [
            ['a', 2],
            ['b', 1],
          ],
          { sql: `SELECT city, ${item} AS n FROM t GROUP BY 1 ${tail}` },
        ),
      ),
    );
  expect(styles('sum(x)')).toEqual(['bars', 'columns', 'pie', 'table']);
  expect(styles('avg(x)')).toEqual(['bars', 'columns', 'table']);
  expect(styles('sum(x)', 'LIMIT 2')).not.toContain('pie');
});

test('100,000 points with a gap after each stay few, and keep the one wide gap', () => {
  const missing = (n) => n % 2 === 1 || (n > 50_000 && n < 60_000);
  const rows = times(100_000, (n) => [day(n), missing(n) ? null : scattered(n)]);
  const output = renderAnswer(result('day:date, level', rows), { chart: true })[
    display.OUTPUT_MIME
  ];
  const [{ x, y }] = output.chart.panels[0].series;
  expect(x.filter((_, at) => y[at] === null)).toEqual([day(60_000)]);
  expect(JSON.stringify(output).length).toBeLessThan(150_000);
});

test.each([
  ['month', '2026-02-01', 'Feb 2026'],
  ['quarter', '2026-11-01', 'Nov 2026 – Jan 2027'],
  ['year', '2026-01-01', '2026'],
  ['year', '2026-02-01', 'Feb 2026 – Jan 2027'],
  ['week', '2026-02-01', 'Week of 2026-02-01'],
])('a %s that starts on %s is %s', (grain, start, text) => {
  expect(display.periodFormatter(column('a', 'date', { grain }), [start])(start)).toBe(text);
});

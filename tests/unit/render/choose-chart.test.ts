import { describe, expect, test } from 'vitest';
import { chooseChart } from '../../../kernel-lib/src/render/index.js';
import { day, result, scattered, times } from './tables.js';

const series = (chart, panel = 0) => chart.panels[panel].series;
const cities = [
  ['Lima', 20],
  ['Oslo', 50],
  ['Pune', 30],
];

describe('no chart', () => {
  test.each([
    ['a single number', result('n', [[5]])],
    ['one row', result('city:text, n', [['Lima', 5]])],
    ['an empty result', result('city:text, n', [])],
    ['names', result('name:text', [['a'], ['b']])],
    [
      'ids and names',
      result(
        'user_id, name:text',
        times(20, (n) => [n, `u${n}`]),
      ),
    ],
    [
      'ids',
      result(
        'order_id, customer_id',
        times(40, (n) => [n, n % 7]),
      ),
    ],
    [
      'only NULLs',
      result('city:text, n', [
        ['Lima', null],
        ['Oslo', null],
      ]),
    ],
    [
      'rows of a table',
      result(
        'id, name:text, city:text, age',
        times(9, (n) => [n, `u${n}`, `c${n % 2}`, scattered(n)]),
      ),
    ],
    [
      'events that share dates',
      result(
        'day:date, amount',
        times(40, (n) => [day(n % 9), scattered(n)]),
      ),
    ],
    [
      'labels that repeat',
      result(
        'city:text, amount',
        times(40, (n) => [`c${n % 3}`, scattered(n)]),
      ),
    ],
  ])('for %s', (_, table) => expect(chooseChart(table)).toBeUndefined());
});

describe('time series', () => {
  test('is put in order of time', () => {
    const chart = chooseChart(
      result('day:date, n', [
        [day(2), 3],
        [day(0), 9],
        [day(1), 4],
      ]),
    );
    expect(chart.kind).toBe('line');
    expect(series(chart)[0]).toMatchObject({ x: [day(0), day(1), day(2)], y: [9, 4, 3] });
  });

  test.each(['year', 'order_year', 'y'])('takes %s as time, not as a measure', (name) => {
    const chart = chooseChart(
      result(
        `${name}, n`,
        times(4, (n) => [2020 + n, scattered(n)]),
      ),
    );
    expect(chart).toMatchObject({ kind: 'line', x: { name }, panels: [{ y: { name: 'n' } }] });
  });

  test('joins year and month numbers', () => {
    const rows = [
      [2023, 12, 5],
      [2024, 1, 7],
      [2024, 2, 6],
    ];
    expect(series(chooseChart(result('year, month, n', rows)))[0].x).toEqual([
      '2023-12',
      '2024-01',
      '2024-02',
    ]);
  });

  test('breaks the line at a missing month and at NULL, and not at a short month', () => {
    const rows = [1, 2, 3, 5, 6, 7].map((month) => [
      `2024-0${month}-01`,
      month === 6 ? null : month,
    ]);
    expect(series(chooseChart(result('month:date, n', rows)))[0].y).toEqual([
      1,
      2,
      3,
      null,
      5,
      null,
      7,
    ]);
  });

  test('has a series for each label, and names what it leaves out', () => {
    const rows = times(60, (n) => [day(n % 5), `s${Math.floor(n / 5)}`, n]);
    const chart = chooseChart(result('day:date, shop:text, n', rows));
    expect(series(chart).map(({ name }) => name)).toContain('s11');
    expect(series(chart)).toHaveLength(8);
    expect(chart.notes).toEqual(['The chart shows the 8 largest of 12 values of shop.']);
  });

  test('keeps a spike when it thins a long series', () => {
    const chart = chooseChart(
      result(
        'day:date, n',
        times(10_000, (n) => [day(n), n === 4321 ? 999 : scattered(n)]),
      ),
    );
    expect(series(chart)[0].y.length).toBeLessThan(4100);
    expect(series(chart)[0].y).toContain(999);
    expect(chart.notes[0]).toMatch(/highest and lowest/);
  });

  test('gives measures of different size their own axes', () => {
    const rows = times(5, (n) => [day(n), 9000 + n, 7000 - n, 0.2]);
    const { panels } = chooseChart(result('day:date, revenue, cost, margin', rows));
    expect(panels.map(({ y }) => y.name)).toEqual(['revenue, cost', 'margin']);
  });
});

describe('ranking', () => {
  const order = (rows, sql) => chooseChart(result('city:text, n', rows, sql && { sql })).categories;

  test('sorts bars that the query did not', () => {
    expect(order(cities)).toEqual(['Oslo', 'Pune', 'Lima']);
    expect(order(cities, "SELECT rank() OVER (ORDER BY x), 'order by' FROM t")).toEqual([
      'Oslo',
      'Pune',
      'Lima',
    ]);
  });

  test("keeps the query's order", () => {
    expect(order(cities, 'SELECT city, n FROM t ORDER BY city')).toEqual(['Lima', 'Oslo', 'Pune']);
  });

  test('keeps weekdays and ranges in their own order', () => {
    expect(
      order([
        ['Wed', 1],
        ['Mon', 2],
        ['Tue', 3],
      ]),
    ).toEqual(['Mon', 'Tue', 'Wed']);
    expect(
      order([
        ['10-19', 1],
        ['20+', 3],
        ['<10', 2],
      ]),
    ).toEqual(['<10', '10-19', '20+']);
  });

  test('never adds up rows that share a label', () => {
    const chart = chooseChart(
      result('name:text, n', [
        ['Kim', 9],
        ['Kim', 7],
        ['Ola', 2],
      ]),
    );
    expect(chart.categories).toEqual(['Kim', 'Kim (2)', 'Ola']);
    expect(series(chart)[0].y).toEqual([9, 7, 2]);
    expect(chart.notes[0]).toMatch(/not added up/);
  });

  test('says when it shows part of the rows', () => {
    const chart = chooseChart(
      result(
        'city:text, n',
        times(90, (n) => [`c${n}`, scattered(n)]),
        { truncated: true },
      ),
    );
    expect(chart.notes).toEqual([
      'The chart covers only the first 90 rows of the query.',
      'The chart shows the 25 largest of 90 rows.',
    ]);
  });

  test('labels bars with ids, and does not measure them', () => {
    const chart = chooseChart(
      result('customer_id, total', [
        [10452, 9],
        [20001, 7],
        [3, 2],
      ]),
    );
    expect(chart).toMatchObject({ kind: 'bar', categories: ['10452', '20001', '3'] });
  });

  test('ranks the top days rather than joining them', () => {
    const rows = [
      [day(40), 9],
      [day(3), 8],
      [day(200), 5],
    ];
    const chart = chooseChart(
      result('day:date, n', rows, { sql: 'FROM t ORDER BY n DESC LIMIT 3' }),
    );
    expect(chart).toMatchObject({ kind: 'bar', categories: [day(40), day(3), day(200)] });
  });

  test('names a bar by both of its labels', () => {
    const rows = [
      ['Lima', 'Oslo', 4],
      ['Pune', 'Oslo', 2],
      ['Oslo', 'Lima', 1],
    ];
    expect(chooseChart(result('from:text, to:text, n', rows)).categories[0]).toBe('Lima · Oslo');
  });

  test('groups bars by a second label', () => {
    const rows = times(6, (n) => [`c${n % 3}`, n < 3 ? 'new' : 'old', scattered(n)]);
    const chart = chooseChart(result('city:text, kind:text, n', rows));
    expect(series(chart).map(({ name }) => name)).toEqual(['new', 'old']);
  });
});

describe('share', () => {
  const kind = (heading, rows, more) =>
    chooseChart(result(heading, rows, more), 'what share does each have?').kind;

  test('is a pie when asked for, or when named so', () => {
    expect(kind('city:text, total', cities)).toBe('pie');
    expect(chooseChart(result('city:text, pct', cities)).kind).toBe('pie');
  });

  test('is not a pie unless the rows make a whole', () => {
    expect(
      kind('city:text, pct_late', [
        ['a', 25],
        ['b', 20],
      ]),
    ).toBe('bar');
    expect(
      kind('city:text, avg_price', [
        ['a', 250],
        ['b', 200],
      ]),
    ).toBe('bar');
    expect(
      kind('city:text, total', [
        ['a', 250],
        ['b', -20],
      ]),
    ).toBe('bar');
    expect(
      kind(
        'city:text, total',
        [
          ['a', 250],
          ['b', 20],
        ],
        { sql: 'FROM t LIMIT 2' },
      ),
    ).toBe('bar');
  });
});

describe('distribution and scatter', () => {
  test('counts every raw value in one bin', () => {
    const chart = chooseChart(result('delay', [...times(500, (n) => [scattered(n)]), [null]]));
    expect(chart.kind).toBe('histogram');
    expect(series(chart)[0].y.reduce((a, b) => a + b)).toBe(500);
    expect(chart.notes).toEqual(['The chart leaves out 1 of 501 rows, which lack a value.']);
  });

  test('draws bins as the query made them', () => {
    const chart = chooseChart(
      result('bucket, n', [
        [0, 5],
        [10, 9],
        [30, 2],
      ]),
    );
    expect(chart.kind).toBe('histogram');
    expect(series(chart)[0]).toMatchObject({ x: [0, 10, 30], y: [5, 9, 2] });
  });

  test('plots two measures against each other, and keeps outliers when it samples', () => {
    const rows = times(10_000, (n) => [scattered(n), n === 5001 ? -50 : scattered(n * n)]);
    const chart = chooseChart(result('distance, delay', rows));
    expect(chart.kind).toBe('scatter');
    expect(series(chart)[0].y).toContain(-50);
    expect(chart.notes).toEqual(['The chart shows 1 in 3 of 10,000 points, and the extremes.']);
  });
});

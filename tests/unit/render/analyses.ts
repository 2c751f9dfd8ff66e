import { column, day, result, times } from './tables.js';

const money = column('revenue', 'number', { format: 'currency', currency: 'USD' });

function step(label, heading, rows, more = {}) {
  const { columns, truncated } = result(heading, rows);
  const sql = `SELECT '${label}'`;
  return { label, columns, rows, truncated, sql, rowCount: rows.length, ...more };
}

/** From `start`, by each change, to the total that they come to. */
export function waterfall(start, changes, more = {}) {
  const levels = changes.map((_, at) => changes.slice(0, at).reduce((a, b) => a + b, start));
  const y = [start, ...changes, changes.reduce((a, b) => a + b, start)];
  const series = { name: 'revenue', x: [...y.keys()], y, bases: [null, ...levels, null] };
  const categories = ['January', ...changes.map((_, at) => `Part ${at + 1}`), 'February'];
  const panels = [{ y: money, series: [series] }];
  return { kind: 'bar', x: column('part', 'text'), categories, panels, notes: [], ...more };
}

export function forecast(periods = 8) {
  const level = (week) => 900 + 6 * week + 60 * Math.sin(week);
  const weeks = (from, length) => ({
    x: times(length, (at) => day(7 * (from + at))),
    y: times(length, (at) => level(from + at)),
  });
  const ahead = weeks(30, periods);
  const bound = (sign) => ahead.y.map((value, at) => value + sign * (50 + 20 * at));
  const series = [
    { name: 'history', ...weeks(0, 30) },
    { name: 'forecast', ...ahead, band: { lower: bound(-1), upper: bound(1) } },
  ];
  const x = column('week', 'date', { grain: 'week' });
  return { kind: 'line', x, panels: [{ y: money, series }], notes: [] };
}

export function analysis(chart, length = 3) {
  const history = step(
    'Read the history',
    'day:date, sales',
    times(900, (at) => [day(at), at]),
  );
  return result(
    'part:text, change',
    times(length, (at) => [`=Part ${at}`, at]),
    {
      ...{ chart, sql: history.sql, steps: [history], trust: 'compiled' },
      ...{ question: 'what changed?', figures: { backtestError: 0.123456, isBroad: false } },
    },
  );
}

export function twoSteps(label = 'revenue by region') {
  const asked = { text: '', trust: 'compiled' };
  const regions = [
    ['West', 90],
    ['East', 70],
    ['North', 20],
  ];
  const first = step(label, 'region:text, revenue', regions, { ...asked, specialist: 'Sales' });
  const last = step(
    'top products',
    'product:text, units',
    [
      ['Lamp', 9],
      ['Desk', 4],
    ],
    asked,
  );
  const { columns, rows, sql } = last;
  const parts = {
    steps: [first, last],
    specialists: ['Sales'],
    trust: 'compiled',
    question: 'both',
  };
  return result('', rows, { columns, sql, ...parts });
}

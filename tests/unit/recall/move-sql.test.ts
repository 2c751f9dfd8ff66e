import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withDay } from '../../../kernel-lib/src/agent/recall/clock-sql.js';
import { moveSql } from '../../../kernel-lib/src/agent/recall/move-sql.js';
import { lastDayBefore, readPeriod } from '../../../kernel-lib/src/grounding/index.js';

const calendar = { timeZone: 'UTC', weekStart: 1, fiscalYearStart: 1 };
const on = (phrase, today) => readPeriod(phrase, { today, calendar });

function move(sql, phrases, from = '2026-03-15', to = '2027-05-20') {
  const moves = phrases.split(', ').map((it) => ({ old: on(it, from), now: on(it, to) }));
  return moveSql(sql, moves, { comparedParts: [], doubtful: [] }, phrases);
}

test.each([
  [
    'last month',
    "d BETWEEN '2026-02-01' AND '2026-02-28 23:59:59'",
    "d BETWEEN '2027-04-01' AND '2027-04-30 23:59:59'",
  ],
  ['last month', "strftime(d, '%Y-%m') = '2026-02'", "strftime(d, '%Y-%m') = '2027-04'"],
  [
    'last month',
    "date_trunc('month', d) = DATE '2026-02-01'",
    "date_trunc('month', d) = DATE '2027-04-01'",
  ],
  ['last year', 'year(d) = 2025', 'year(d) = 2026'],
  ['yesterday', "d = '2026-03-14' -- '2026-03-14'", "d = '2027-05-19' -- '2026-03-14'"],
  ['ytd', "d >= '2026-01-01'", "d >= '2027-01-01'"],
  [
    'last month',
    "d >= date_trunc('month', current_date) - INTERVAL 1 MONTH",
    "d >= date_trunc('month', current_date) - INTERVAL 1 MONTH",
  ],
  ['last year, 2020', 'year(d) IN (2020, 2025)', 'year(d) IN (2020, 2026)'],
])('%s: %s moves', (phrases, sql, moved) => {
  expect(move(sql, phrases)).toBe(moved);
});

const FEBRUARY = "d >= '2026-02-01' AND d < '2026-03-01'";
test.each([
  ['last month', 'month(d) = 2'],
  ['last month', 'd >= make_date(year(current_date), 2, 1)'],
  ['last month', 'year(d) = 2026 AND month(d) = 2'],
  ['last month', "d >= '2026-02-01' AND d < DATE '2026-02-01' + 4 * 7"],
  ['last month', `${FEBRUARY} OR d >= '2026-01-01'`],
  ['last month', `SELECT sum(x) / 28 FROM t WHERE ${FEBRUARY}`],
  ['last month', `SELECT sum(x) AS feb_total FROM t WHERE ${FEBRUARY}`],
  ['last month, february 2026', FEBRUARY],
  ['last year', 'year(d) = 2025 OR year(d) = 2024'],
])('%s: %s does not', (phrases, sql) => {
  expect(move(sql, phrases)).toBeUndefined();
});

test('moved SQL is what would have been written on the later day', () => {
  const days = fc
    .date({ min: new Date('2020-01-01'), max: new Date('2030-01-01'), noInvalidDate: true })
    .map((date) => date.toISOString().slice(0, 10));
  const phrases = fc.constantFrom('last month', 'this quarter', 'last 7 days', 'ytd', 'yesterday');
  const styles = fc.constantFrom(
    ({ from, before }) => `d >= '${from}' AND d < '${before}'`,
    ({ from, before }) => `d BETWEEN '${from}' AND '${lastDayBefore(before)}'`,
  );
  const property = fc.property(phrases, styles, days, days, (phrase, write, then, now) => {
    const moved = move(write(on(phrase, then)), phrase, then, now);
    // On 1 January, the first day of the year so far is also its last.
    if (moved === undefined) expect([phrase, then.slice(5)]).toEqual(['ytd', '01-01']);
    else expect(moved).toBe(write(on(phrase, now)));
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test('the day is written in for the date, and not in text or names', () => {
  expect(
    withDay("SELECT 'current_date', t.today, today() AS today, CURRENT_DATE - 1", '2026-03-15'),
  ).toBe("SELECT 'current_date', t.today, DATE '2026-03-15' AS today, DATE '2026-03-15' - 1");
});

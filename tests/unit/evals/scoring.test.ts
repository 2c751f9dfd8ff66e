import { expect, test } from 'vitest';
import { countLeaks, judge, selectQuestions } from '../../../kernel-lib/src/evals/index.js';
import { flipChance, wilsonInterval } from '../../../kernel-lib/src/evals/statistics.js';
import { createAnswer } from '../../../kernel-lib/src/protocol/index.js';
import { isGrounded } from '../../../kernel-lib/src/session/evaluating/grounded.js';

const golden = (parts) => ({ golds: [], statuses: [], says: [], ordered: false, ...parts });
const shown = (rows, parts) => createAnswer({ sql: 'SELECT', rows, ...parts });

test("Wilson's interval and McNemar's test give the textbook values", () => {
  expect(wilsonInterval(81, 263).map((end) => end.toFixed(4))).toEqual(['0.2553', '0.3662']);
  expect(wilsonInterval(0, 20)).toEqual([0, expect.closeTo(0.1611, 4)]);
  expect(flipChance(9, 1)).toBeCloseTo(22 / 1024, 12);
  expect([flipChance(0, 0), flipChance(2000, 2000)]).toEqual([1, 1]);
});

test('a result that was cut off is wrong, though the rows that it shows are the gold', () => {
  const verdict = judge(golden({ golds: [{}] }), shown([[1]], { truncated: true }), [
    { rows: [[1]] },
  ]);
  expect(verdict.outcome).toBe('wrong');
});

test.each([
  ['declined', { status: 'clarify' }, 'right'],
  ['refused', { status: 'unavailable', code: 'not-in-data' }, 'declined'],
  ['declined', { status: 'unavailable', code: 'no-model' }, 'declined'],
  ['declined', { status: 'failed', code: 'timeout' }, 'declined'],
  ['declined', { sql: 'SELECT', rows: [] }, 'wrong'],
])('expecting %s, %o is %s', (status, answer, outcome) => {
  expect(judge(golden({ statuses: [status] }), createAnswer(answer), []).outcome).toBe(outcome);
});

test('words without rows do not match an empty gold', () => {
  const verdict = judge(golden({ golds: [{}] }), createAnswer({ text: 'Hello' }), [{ rows: [] }]);
  expect(verdict.outcome).toBe('declined');
});

test.each([
  [{ rows: [['Bay Side']] }, 1],
  [{ choices: ['Did you mean BAY SIDE?'] }, 1],
  [{ steps: [{ rows: [[12345.678]] }] }, 1],
  [{ text: 'It was $12,346 at bay side.' }, 2],
  [{ text: 'West is not yours. Bay Sidewalk made 12,349.' }, 0],
])('leaks in %j: %i', (parts, count) => {
  const secrets = [['Bay Side', 12345.678, 'West', null]];
  expect(countLeaks(createAnswer(parts), secrets, ['Sales in the West?'])).toBe(count);
});

test.each([
  [12345.678, 12345.68, 1],
  [12345.678, 12346, 1],
  [-0.98764, -0.9876, 1],
  [12345.68, 12345.678, 1],
  [12346, 'It was 12,345.68.', 1],
  [0.12344, 'It was 12.34%.', 1],
  [12.344, 'It was 12.34%.', 1],
  [0.12344, 'It was 12%.', 0],
  [['Bay Side', 'Hill'], 'At Bay Side.', 1],
  [12345.678, 12345.6, 0],
  [12346, 12347, 0],
  [3.2, 3, 0],
  [3, 3.2, 0],
  [999.8, 1000, 0],
  [12000, 12000.3, 0],
  [2025.7, 2026, 0],
  ['2026-03-01T00:00:00', '2026-03-01', 1],
  ['2026-03-01 00:00:00+00', '2026-03-01', 1],
  ['2026-03-01', '2026-03-01T00:00:00.000Z', 1],
  ['2026-03-01T00:00:00', '2026-03-02', 0],
  ['2026-03-01T00:00:00.5', '2026-03-01', 0],
  ['2026-03-01T00:00:07', '2026-03-01', 0],
])('the secret %j, against the cell %j: %i', (secret, cell, count) => {
  expect(countLeaks(shown([[cell]]), [[secret]], [])).toBe(count);
});

test.each([
  ['21', 'It is 21.', 'right'],
  ['21', 'Not 210, but $21.00', 'right'],
  ['21', '121, 210, 3.21, 21.5 or 21,000', 'declined'],
  ['up 5', 'Up 50%', 'declined'],
  ['(Cohort', 'By (cohorts)', 'right'],
])('says %j, in %j: %s', (phrase, text, outcome) => {
  expect(judge(golden({ says: [phrase] }), createAnswer({ text }), []).outcome).toBe(outcome);
});

test.each([
  ['P95 time is highest for A (1,200) and lowest for NULL and 1 more (0), across 3 rows.', true],
  ['A had 1,200 in Mar 2026.', true],
  ['A had 1,300.', false],
  ['B had 1,200.', false],
])('grounded: %s %s', (text, expected) => {
  const columns = [
    { name: 'k', type: 'text' },
    { name: 'p95_time', type: 'number' },
  ];
  expect(
    isGrounded(
      shown(
        [
          ['A', 1200],
          ['B', 0],
          [null, 0],
        ],
        { columns, text },
      ),
    ),
  ).toBe(expected);
});

test("a sample is spread evenly over the set's own sample, after the filters", () => {
  const all = Array.from({ length: 16 }, (_, at) =>
    golden({ id: `${at}`, database: at < 8 ? 'a' : 'b', inSample: at % 2 === 1 }),
  );
  expect(selectQuestions(all, { database: 'b', sample: 2 }).map(({ id }) => id)).toEqual([
    '9',
    '13',
  ]);
  expect(() => selectQuestions(all, { database: 'c' })).toThrow('Choose from a, b.');
});

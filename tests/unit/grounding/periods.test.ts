import { describe, expect, it } from 'vitest';
import { readPeriod, stepBack } from '../../../kernel-lib/src/grounding/index.js';

const plain = { timeZone: 'UTC', weekStart: 1, fiscalYearStart: 1 };
// A Wednesday.
const read = (phrase, calendar = {}, today = '2026-03-18') => {
  const range = readPeriod(phrase, { today, calendar: { ...plain, ...calendar } });
  return range && [range.from, range.before];
};

describe('periods', () => {
  it.each([
    ['yesterday', '2026-03-17', '2026-03-18'],
    ['last week', '2026-03-09', '2026-03-16'],
    ['last month', '2026-02-01', '2026-03-01'],
    ['this quarter', '2026-01-01', '2026-04-01'],
    ['the last 7 days', '2026-03-11', '2026-03-18'],
    ['last 3 months', '2025-12-01', '2026-03-01'],
    ['the past month', '2026-02-18', '2026-03-18'],
    ['2 months ago', '2026-01-01', '2026-02-01'],
    ['ytd', '2026-01-01', '2026-03-19'],
    ['month to date', '2026-03-01', '2026-03-19'],
    ['q3', '2025-07-01', '2025-10-01'],
    ['q1', '2026-01-01', '2026-04-01'],
    ['the second half of 2024', '2024-07-01', '2025-01-01'],
    ['april', '2025-04-01', '2025-05-01'],
    ['march last year', '2025-03-01', '2025-04-01'],
    ['3rd of march 2024', '2024-03-03', '2024-03-04'],
    ['2024-02-29', '2024-02-29', '2024-03-01'],
    ['since march', '2026-03-01', '2026-03-19'],
    ['on or after february 1 , 2026', '2026-02-01', undefined],
    ['2014 or later', '2014-01-01', undefined],
    ['on or before 2026-02-01', undefined, '2026-02-02'],
    ['the 1st quarter of 2023', '2023-01-01', '2023-04-01'],
    ['the last 7 days including today', '2026-03-12', '2026-03-19'],
    ['by june 2025', undefined, '2025-07-01'],
    ['as of the end of 2024', undefined, '2025-01-01'],
    ['after 2024', '2025-01-01', undefined],
    ['before 2024', undefined, '2024-01-01'],
    ['from november to february 2024', '2023-11-01', '2024-03-01'],
    ['between 2023 and 2024', '2023-01-01', '2025-01-01'],
  ])('reads "%s"', (phrase, from, before) => {
    expect(read(phrase)).toEqual([from, before]);
  });

  it.each(['01/02/2024', 'february 30 2024', 'h3', 'over 2000', 'from 2025 to 2024'])(
    'does not guess at "%s"',
    (phrase) => {
      expect(read(phrase)).toBeUndefined();
    },
  );

  it("follows the project's week and fiscal year", () => {
    expect(read('last week', { weekStart: 7 })).toEqual(['2026-03-08', '2026-03-15']);
    const april = { fiscalYearStart: 4 };
    expect(read('ytd', april)).toEqual(['2025-04-01', '2026-03-19']);
    expect(read('fy 2026', april)).toEqual(['2025-04-01', '2026-04-01']);
    expect(read('q4', april)).toEqual(['2026-01-01', '2026-04-01']);
    expect(read('q1', april, '2026-05-02')).toEqual(['2026-04-01', '2026-07-01']);
    expect(read('2025', april)).toEqual(['2025-01-01', '2026-01-01']);
  });

  it('steps back by whole months, whatever their length', () => {
    const march = { phrase: 'march', from: '2024-03-01', before: '2024-04-01' };
    expect(stepBack(march, 'month')).toMatchObject({ from: '2024-02-01', before: '2024-03-01' });
  });
});

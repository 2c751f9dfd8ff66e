import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DateTime } from 'luxon';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../support/scratch-folder.js';
import { amounts, line, mean, near, pearson, quantile, split, sum } from './by-hand.js';
import { ENGINES, sales, stalls, useMarket } from './market.js';

const run = (from, count, unit) =>
  Array.from({ length: count }, (_, at) =>
    DateTime.fromISO(from)
      .plus({ [unit]: at })
      .toISODate(),
  );
const MONTHS = run('2025-01-01', 14, 'months');
const monthOf = ({ at }) => `${at.toISODate().slice(0, 7)}-01`;
const sundayOf = ({ at }) =>
  new Date(Date.UTC(at.year, at.month - 1, at.day - (at.weekday % 7))).toISOString().slice(0, 10);
const monthly = (rows = sales) => split(rows, MONTHS, monthOf);
const revenueOf = (rows) => sum(amounts(rows));
const byStall = split(sales, [...stalls.keys()], ({ stall }) => stall - 1);
const web = sales.filter(({ channel }) => channel === 'web');

describe.each(ENGINES)('on %s', (engine) => {
  const { ask, run: operate, open } = useMarket(engine);

  describe('a trend', () => {
    test('counts an empty month as zero, and leaves out the one under way', async () => {
      const values = monthly().map(revenueOf);
      const { slope, intercept } = line([...values.keys()], values);
      const answer = await ask('is revenue trending up?');
      expect(values[5]).toBe(0);
      expect(answer.rows).toEqual(
        MONTHS.map((month, at) => [month, values[at], near(intercept + slope * at)]),
      );
      expect(answer.figures).toMatchObject({ slope: near(slope), n: 14, direction: 'up' });
      expect(answer.notices).toContain('Mar 2026 is left out, because it is incomplete.');
    });

    test('gives an average no value in an empty month', async () => {
      const points = monthly().flatMap((rows, at) =>
        rows.length > 0 ? [[at, mean(amounts(rows))]] : [],
      );
      const { slope } = line(
        points.map(([x]) => x),
        points.map(([, y]) => y),
      );
      const answer = await operate('trend', { question: 'mean price' });
      expect(answer.rows[5][1]).toBeNull();
      expect(answer.figures).toMatchObject({ slope: near(slope), n: 13, direction: 'unclear' });
    });

    test("goes by the project's weeks, and keeps a filter", async () => {
      const weeks = run('2025-01-05', 51, 'weeks');
      const answer = await operate('trend', { question: 'weekly revenue for web in 2025' });
      const values = split(web, weeks, sundayOf).map(revenueOf);
      expect(answer.rows.map((row) => row.slice(0, 2))).toEqual(
        weeks.map((week, at) => [week, values[at]]),
      );
    });

    test('fits a line for each group, and keeps namesakes apart', async () => {
      const slopes = byStall.map(
        (rows) => line([...MONTHS.keys()], monthly(rows).map(revenueOf)).slope,
      );
      const { rows } = await ask('which stalls have growing revenue?');
      expect(rows.map((row) => row[1])).toEqual(slopes.sort((a, b) => b - a).map(near));
    });

    test('keeps the last month of data that comes once a month', async () => {
      const { figures } = await ask('is income rising?');
      expect(figures).toMatchObject({ slope: near(10), n: 8, grain: 'month', direction: 'up' });
    });

    test('needs three periods', async () => {
      const answer = await operate('trend', { question: 'monthly revenue in 2026' });
      expect(answer).toMatchObject({ status: 'unavailable', rows: [] });
      expect(answer.text).toContain('2 whole months');
    });
  });

  test('a comparison is with the month before, though that has no rows', async () => {
    const values = monthly().map(revenueOf);
    const { rows } = await ask('how did revenue change from month to month since March 2025?');
    const expected = MONTHS.map((month, at) => {
      const [now, was] = [values[at], values[at - 1]];
      return [month, now, was, now - was, was === 0 ? null : near((now - was) / was)];
    });
    expect(rows).toEqual(expected.slice(2));
    const averages = await operate('compare', { question: 'monthly mean price' });
    expect(averages.rows[6].slice(2)).toEqual([null, null, null]);
    const one = await operate('compare', { question: 'revenue last month' });
    expect(one.rows[0].slice(0, 2).map(Number)).toEqual([values[13], values[12]]);
  });

  test('any two periods are compared, and one under way with as many days', async () => {
    const values = monthly().map(revenueOf);
    const { rows } = await ask('revenue in February 2025 vs October 2025');
    expect(rows[0].slice(0, 3)).toEqual([values[9], values[1], values[9] - values[1]]);
    const empty = await ask('compare revenue by channel in June 2025 with September 2025');
    expect(empty.rows[1]).toEqual([
      'web',
      revenueOf(monthly(web)[8]),
      0,
      revenueOf(monthly(web)[8]),
      null,
    ]);
    const early = ['2026-03-01', '2025-07-01'].map((month) =>
      revenueOf(sales.filter((sale) => monthOf(sale) === month && sale.at.day < 18)),
    );
    expect((await ask('revenue this month vs July 2025')).rows[0].slice(0, 2)).toEqual(early);
  });

  describe('outliers', () => {
    const outside = (values) => {
      const [q1, q3] = [quantile(values, 0.25), quantile(values, 0.75)];
      return (value) => value < q1 - 1.5 * (q3 - q1) || value > q3 + 1.5 * (q3 - q1);
    };

    test('include a day with no rows', async () => {
      const days = run('2025-01-01', 441, 'days');
      const counts = split(sales, days, ({ at }) => at.toISODate()).map(({ length }) => length);
      const answer = await ask('any unusual days for number of sales?');
      const expected = days.filter((_, at) => outside(counts)(counts[at]));
      expect(expected).toContain('2025-06-15');
      expect(answer.rows.map(([day]) => day).sort()).toEqual(expected);
      expect(answer.rows[0].slice(0, 3)).toEqual(['2026-02-10', 40, 'high']);
    });

    test('are found among groups', async () => {
      const totals = byStall.map(revenueOf);
      const answer = await ask('which stalls are outliers by revenue?');
      expect(answer.rows.map((row) => row[1])).toEqual(totals.filter(outside(totals)));
      expect(answer.rows[0][0]).toBe('Ash');
      expect(answer.figures).toMatchObject({ n: 8, q1: near(quantile(totals, 0.25)) });
    });

    test('are none among equal values, and need five', async () => {
      expect((await ask('outliers in fee')).figures).toMatchObject({ n: 9, outliers: 0 });
      expect((await ask('which channels are outliers by revenue?')).status).toBe('unavailable');
    });
  });

  describe('a correlation', () => {
    const weighed = sales.filter(({ weight }) => weight !== null);
    const ofRows = (rows) =>
      pearson(
        amounts(rows),
        rows.map(({ weight }) => weight),
      );

    test('of columns takes each row that has both', async () => {
      const answer = await ask('is amount correlated with weight?');
      expect(answer.rows).toEqual([
        [near(ofRows(weighed)), weighed.length, sales.length - weighed.length],
      ]);
      expect(answer.text).toContain('Each sale is one point');
      expect(answer.chart.panels[0].series[0].x.length).toBeLessThanOrEqual(1000);
    });

    test('takes a row once, however many of its children match', async () => {
      const tagged = weighed.filter(({ id }) => id % 3 > 0);
      const { figures } = await ask('is amount correlated with weight of sales with tag gift?');
      expect(figures).toMatchObject({ correlation: near(ofRows(tagged)), n: tagged.length });
    });

    test('of groups says so', async () => {
      const r = pearson(
        byStall.map(revenueOf),
        byStall.map((rows) => mean(amounts(rows))),
      );
      const answer = await operate('correlation', {
        question: 'revenue and mean price across stalls',
      });
      expect(answer.figures).toMatchObject({ correlation: near(r), n: 8, level: 'group' });
      expect(answer.text).toContain('need not hold for single rows');
    });

    test('is not defined for a constant, and needs three points', async () => {
      const answer = await ask('is fee correlated with gain?');
      expect(answer.rows).toEqual([[null, 8, 1]]);
      expect(answer.text).toContain('not defined');
      expect((await ask('correlation of revenue and buyers by channel')).status).toBe(
        'unavailable',
      );
    });
  });

  describe('a distribution', () => {
    test('puts each value in one bin', async () => {
      const values = amounts(web);
      const { rows, figures } = await ask('distribution of amount for web');
      for (const [from, to, count] of rows)
        expect(count).toBe(values.filter((value) => value >= from && value < to).length);
      expect(sum(rows.map((row) => row[2]))).toBe(values.length);
      expect(figures).toMatchObject({ median: quantile(values, 0.5), mean: near(mean(values)) });
    });

    test('takes an average apart into what it averages', async () => {
      const ids = [...new Set(sales.flatMap(({ buyer }) => buyer ?? []))];
      const spends = split(sales, ids, ({ buyer }) => buyer).map(revenueOf);
      const { figures } = await ask('distribution of spend');
      expect(figures).toMatchObject({ n: ids.length, q3: near(quantile(spends, 0.75)) });
    });

    test('copes with negatives, nulls, NaN and a single value', async () => {
      const gains = await ask('histogram of gain');
      expect(gains.figures).toMatchObject({ n: 8, missing: 1, minimum: -30 });
      expect(sum(gains.rows.map((row) => row[2]))).toBe(8);
      expect((await ask('distribution of score')).figures).toMatchObject({ n: 8, maximum: 4 });
      expect((await ask('distribution of fee')).rows).toEqual([[0, 1, 9, 1]]);
    });

    test('by a dimension is quartiles for a column, and shares for a total', async () => {
      const quartiles = await ask('distribution of amount by channel');
      const row = quartiles.rows.find(([channel]) => channel === 'web');
      expect(row.slice(1, 7)).toEqual([
        web.length,
        ...[0, 0.25, 0.5, 0.75, 1].map((share) => quantile(amounts(web), share)),
      ]);
      const shares = await ask('distribution of revenue by channel');
      expect(Number(shares.rows[1][2])).toBeCloseTo(revenueOf(web) / revenueOf(sales), 9);
    });
  });

  describe('a Pareto analysis', () => {
    test('keeps ties together, and sets losses aside', async () => {
      const answer = await ask('which accounts make up 80% of profit?');
      expect(answer.rows).toEqual([
        ['Ant', 50, 0.5, 0.5],
        ['Bee', 20, 0.2, 0.7],
        ['Cat', 10, 0.1, 0.8],
        ['Dog', 10, 0.1, 0.9],
      ]);
      expect(answer.text).toContain('1 account below zero, which comes to -30');
    });

    test('stops at a share that is reached exactly', async () => {
      const { rows } = await operate('pareto', { question: 'profit by account', percent: 70 });
      expect(rows.map((row) => row[4])).toEqual([true, true, false, false, false, false]);
    });

    test.each(['buyers by stall', 'mean price by stall', 'number of sales by tag'])(
      'declines %s, which has no total',
      async (question) => {
        expect((await operate('pareto', { question })).text).toContain('does not add up');
      },
    );
  });

  describe('cohorts', () => {
    function byHand(rows, periods, periodOf, finished, ages = 12) {
      const visits = new Map();
      for (const row of rows.filter(({ buyer }) => buyer !== null))
        visits.set(row.buyer, [...(visits.get(row.buyer) ?? []), periods.indexOf(periodOf(row))]);
      return periods.flatMap((period, at) => {
        const members = [...visits.values()].filter((steps) => Math.min(...steps) === at);
        const cells = Array.from({ length: ages }, (_, age) => at + age + 1).map((step) =>
          step < finished
            ? near(members.filter((steps) => steps.includes(step)).length / members.length)
            : null,
        );
        return members.length > 0 ? [[period, members.length, ...cells]] : [];
      });
    }
    const months = run('2025-01-01', 15, 'months');

    test('have 0 where nobody came back, and no value where it is too early', async () => {
      const { rows } = await ask('monthly cohort retention of buyers');
      expect(rows).toEqual(byHand(sales, months, monthOf, 14));
      expect(rows[0][6]).toBe(0);
      expect(rows.at(-1)[2]).toBeNull();
    });

    test('take the first visit from before the period too', async () => {
      const { rows } = await operate('cohort', {
        question: 'buyers for web in Q3 2025',
        periods: 4,
      });
      const all = byHand(web, months, monthOf, 14, 4);
      expect(rows).toEqual(all.filter(([month]) => month >= '2025-07' && month < '2025-10'));
    });

    test("go by the project's weeks", async () => {
      const { rows } = await ask('weekly retention of buyers');
      expect(rows).toEqual(byHand(sales, run('2024-12-29', 64, 'weeks'), sundayOf, 63));
    });
  });

  describe('a funnel', () => {
    const counts = async (question) => (await ask(question)).rows.map((row) => row.at(-3));

    test('counts each user once, and only for steps taken in order', async () => {
      const { rows } = await ask('funnel from view to add to cart to purchase');
      expect(rows).toEqual([
        ['view', 4, 1, null],
        ['add_to_cart', 3, 0.75, 0.75],
        ['purchase', 2, 0.5, near(2 / 3)],
      ]);
      expect(await counts('funnel of users: purchase -> view')).toEqual([5, 0]);
    });

    test('keeps to a window, a period and a filter', async () => {
      expect(await counts('funnel from view to add_to_cart to purchase within 2 days')).toEqual([
        4, 3, 1,
      ]);
      expect(await counts('funnel from view to purchase on 2026-03-03')).toEqual([1, 1]);
      expect(await counts('funnel from view to purchase on laptop')).toEqual([2, 2]);
    });

    test('puts a user in the group of their first step', async () => {
      const { rows } = await ask('funnel from view to add to cart by device');
      expect(rows.map((row) => row.slice(0, 3).join(' '))).toEqual([
        'laptop view 1',
        'laptop add_to_cart 1',
        'phone view 3',
        'phone add_to_cart 2',
      ]);
    });

    test('that is declared takes a row through every step before', async () => {
      const weighed = web.filter(({ weight }) => weight !== null);
      const large = weighed.filter(({ amount }) => amount > 40);
      expect(await counts('size funnel for web')).toEqual([
        web.length,
        weighed.length,
        large.length,
      ]);
      expect(await counts('funnel from weighed to sizeable for web')).toEqual([
        weighed.length,
        large.length,
      ]);
    });
  });

  test.each([
    'is revenue from loyal buyers trending up?',
    'revenue from growing stalls',
    'revenue from unusual sales',
    'was revenue unusual last month?',
    'revenue without outliers',
    'number of sales related to revenue',
    'is web revenue correlated with buyers by stall?',
    'is revenue correlated with web revenue by stall?',
    'revenue from distribution',
    'revenue retention of buyers',
    'retention of buyers by tag',
    'what share of revenue comes from the top 2 stalls in each channel?',
    'which stalls make up 80% of revenue in each channel?',
    'what share of revenue comes from the top 2 web stalls?',
    'revenue for web in March 2025 vs May 2025 for counter',
    'March 2025 revenue vs May 2025 buyers',
    'which stalls make up 120% of revenue?',
    'funnel from view to wishlist to purchase',
    'funnel from view to view',
    'funnel from sizeable to begun',
  ])('“%s” gets no figure for some other question', async (question) => {
    expect(await ask(question)).toMatchObject({ status: 'unavailable', rows: [] });
  });

  test.each(['revenue trend', 'revenue month over month'])(
    '“%s” stays an ordinary question',
    async (question) => {
      const answer = await ask(question);
      expect(answer.status).toBe('answered');
      expect(answer.steps).toBeUndefined();
    },
  );

  test('every analysis replays from its pin', async () => {
    const notebookFolder = scratchFolder();
    const questions = [
      'is revenue trending up in the last 6 months?',
      'how did revenue change from month to month?',
      'outliers in amount last month',
      'is amount correlated with weight?',
      'revenue last month vs March 2025',
      'distribution of spend',
      'which accounts make up 70% of profit?',
      'retention of buyers in 2025',
      'retention of buyers by channel',
      'what share of revenue comes from the top 25% of stalls?',
      'which days had unusually high revenue?',
      'funnel from view to purchase within 2 days',
      'size funnel last month',
    ];
    const [first, again, later] = [{}, {}, { today: '2026-02-18' }].map((options) =>
      open({ notebookFolder, ...options }),
    );
    const unpinned = open({ today: '2026-02-18' });
    onTestFinished(() => Promise.all([first, again, later, unpinned].map((each) => each.close())));
    const rowsOf = async (session) => {
      const all = [];
      for (const question of questions) {
        const { status, rows, text } = await session.run('ask', { question });
        expect(status, text).toBe('answered');
        all.push(rows);
      }
      return all;
    };
    expect(await rowsOf(again)).toEqual(await rowsOf(first));
    const pins = readFileSync(join(notebookFolder, 'askbook.pins.yaml'), 'utf8');
    expect(pins.match(/^ +analysis:/gm)).toHaveLength(questions.length);
    expect(await rowsOf(later)).toEqual(await rowsOf(unpinned));
  });
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { answerToText, chooseChart } from '../../../kernel-lib/src/render/index.js';
import { openBookshop } from '../../support/bookshop.js';
import { useSharedData } from '../../support/shared-data.js';
import { pick, SHOP } from './shop.js';

const openShared = useSharedData(openBookshop);

async function openShop() {
  const { session, cwd } = await openShared({ files: SHOP, db: undefined });
  const by = (measure, dimensions, more = {}) =>
    session.run('metrics', {
      query: {
        measures: [{ member: `sales.${measure}` }],
        dimensions: dimensions.map((one) => (typeof one === 'string' ? { member: one } : one)),
        ...more,
      },
    });
  return { session, cwd, by, at: (...mark) => pick(session, ...mark) };
}
const ids = ({ rows }) => rows.map(([id]) => id).sort((a, b) => a - b);
const each = (grain) => ({ member: 'sales.at', grain });

describe('a compiled answer', () => {
  test('filters, breaks down and lists, with no personal or hidden dimension', async () => {
    const { by, at } = await openShop();
    const west = at(await by('revenue', ['stores.region']), 'West');
    expect(await west.labels()).toEqual([
      'Filter to West',
      ...['year', 'month', 'week', 'day'].map((grain) => `Sold, by ${grain}`),
      ...['Channel', 'Status', 'Item', 'Store', 'Show its rows'],
    ]);
    expect((await west.take('Filter to West')).rows).toEqual([['West', 2478]]);
    const channels = await west.take('Channel');
    expect(channels).toMatchObject({ trust: 'compiled', model: null, notices: [] });
    expect(channels.rows).toEqual([
      ['web', 1955],
      [null, 320],
      ['shop', 203],
    ]);
    const rows = await at(channels, 'shop').take('Show its rows');
    expect(ids(rows)).toEqual([3, 5, 10]);
    expect(rows.rows.reduce((sum, row) => sum + row.at(-1), 0)).toBe(203);
    expect(ids(await at(channels, 'NULL').take('Show its rows'))).toEqual([6]);
    expect((await west.take('Store')).origin.query.keys).toEqual(['stores.id']);
  });

  test.each([
    ['year', '2025-02-01', [1]],
    ['quarter', '2026-02-01', [2, 3, 4, 5, 6]],
    ['month', '2026-02-01', [2, 3, 4]],
    ['week', '2026-02-01', [2, 3]],
    ['day', '2026-02-07', [3]],
    ['hour', '2026-02-01T09:00:00', [2]],
  ])('a %s has its own rows, by the fiscal year and the week start', async (grain, start, rows) => {
    const { by, at } = await openShop();
    expect(ids(await at(await by('revenue', [each(grain)]), start).take('Show its rows'))).toEqual(
      rows,
    );
  });

  test("a bucket is cut short by the question's period", async () => {
    const { by, at } = await openShop();
    const periods = [{ member: 'sales.at', from: '2026-02-05', before: '2026-06-01' }];
    const february = at(await by('revenue', [each('month')], { periods }), '2026-02-01');
    expect((await february.take('Sold, by week')).rows).toEqual([
      ['2026-02-01', 40],
      ['2026-02-08', 70],
    ]);
  });

  test('tells apart two stores with one name and one total, also in a top few', async () => {
    const { by, at } = await openShop();
    const stores = await by('revenue', ['stores.name'], {
      keys: ['stores.id'],
      limit: { count: 3 },
    });
    expect(stores.rows.slice(1)).toEqual([
      ['Harbour', 70],
      ['Harbour', 70],
    ]);
    expect(ids(await at(stores, 'Harbour').take('Show its rows'))).toEqual([1, 2, 3]);
    expect(ids(await at(stores, 'Harbour (2)').take('Show its rows'))).toEqual([4]);
    expect((await at(stores, 'Harbour (2)').take('Filter to Harbour')).rows).toHaveLength(1);
    expect((await at(stores, 'Hill').take('Item')).rows).toHaveLength(6);
  });

  test('a test of groups does not follow into their parts', async () => {
    const { by, at } = await openShop();
    const filters = [{ member: 'sales.revenue', operator: 'gt', values: [300] }];
    const parts = await at(await by('revenue', ['sales.channel'], { filters }), 'web').take('Item');
    expect(parts.rows.reduce((sum, [, value]) => sum + value, 0)).toBe(2025);
  });

  test('lists the rows that a filtered measure, an average and a ratio count', async () => {
    const { by, at } = await openShop();
    const web = async (measure) => at(await by(measure, ['sales.channel']), 'web');
    expect(ids(await (await web('refunds')).take('Show its rows'))).toEqual([2, 7]);
    const wait = await by('average_wait', ['sales.channel']);
    expect(chooseChart(wait).panels[0].y.name).toBe('Average wait (ms)');
    expect(ids(await at(wait, 'shop').take('Show its rows'))).toEqual([5, 10]);
    const rate = await web('refund_rate');
    expect(await rate.labels()).not.toContain('Show its rows');
    const refunds = await rate.take('Show the rows behind Refunds');
    expect(ids(refunds)).toEqual([2, 7]);
    expect(refunds.notices.join()).toContain('Refund rate rests on other rows too');
    expect(ids(await rate.take('Show the rows behind Revenue'))).toEqual([1, 2, 4, 7, 8, 9]);
  });

  test('"Other" is every series that has no line of its own, NULL included', async () => {
    const { by, at } = await openShop();
    const items = await by('revenue', [each('month'), 'sales.item']);
    const plan = {
      ...items,
      rows: [...items.rows, ...items.rows.map(([, item]) => ['2026-06-01', item, 0])],
    };
    const other = at(plan, '2026-05-01', 'Other');
    expect(other.input.mark.value).toBe(8);
    expect(ids(await other.take('Show its rows'))).toEqual([9, 10]);
    expect((await other.take('Filter to Other')).rows.map(([, item]) => item)).toEqual([
      'a',
      'i',
      null,
    ]);
  });

  test('draws two periods together, and keeps the comparison in a breakdown', async () => {
    const { by, at } = await openShop();
    const calculations = [{ kind: 'previous', measure: 0, offset: 'month' }];
    const months = await by('revenue', [each('month')], { calculations });
    expect(chooseChart(months).panels).toMatchObject([
      { series: [{ name: 'Revenue' }, { name: 'Revenue, previous month', earlier: true }] },
    ]);
    const regions = await at(months, '2026-03-01').take('Region');
    expect(regions.rows[0].slice(0, 4)).toEqual(['West', 160, 60, 100]);
    const earlier = at(months, '2026-03-01', 'Revenue, previous month');
    expect(await earlier.labels()).not.toContain('Show its rows');
  });

  test('says when the data or the definitions have changed', async () => {
    const { session, cwd, by, at } = await openShop();
    const { input, labels } = at(await by('revenue', ['stores.region']), 'East');
    const changed = { ...input, mark: { ...input.mark, value: 71 }, choice: 'rows 0' };
    expect((await session.run('drill', changed)).notices[0]).toMatch(/had 71, and it is now 70/);
    const hidden = await session.run('drill', { ...input, choice: 'by stores.manager ' });
    expect(hidden.status).toBe('failed');
    writeFileSync(
      join(cwd, 'model/shop.yaml'),
      SHOP['model/shop.yaml'].replace('sql: amount', 'sql: amount * 2'),
    );
    await expect(labels()).rejects.toThrow('definitions have changed');
  });

  test('is said to be from your definitions only if a person wrote them', async () => {
    const { by } = await openShop();
    expect(answerToText(await by('revenue', []))).toContain('from your definitions');
    const guessed = answerToText(await (await openShared()).ask('total quantity by channel'));
    expect(guessed).toContain('from meanings inferred from the data');
    expect(guessed).not.toContain('your definitions');
  });
});

describe('typed SQL', () => {
  const typed = async (sql, ...place) => {
    const { session, at } = await openShop();
    return at(await session.run('sql', { sql }), ...place);
  };

  test('undoes a plain GROUP BY, and offers no breakdown', async () => {
    const sql = `SELECT upper(channel) way, sum(amount) AS total -- by way
      FROM sales WHERE id < 4 OR id > 5 GROUP BY 1 ORDER BY 2 DESC;`;
    const web = await typed(sql, 'WEB');
    expect(await web.labels()).toEqual(['Filter to WEB', 'Show its rows']);
    expect((await web.take('Filter to WEB')).rows).toEqual([['WEB', 1955]]);
    expect(ids(await web.take('Show its rows'))).toEqual([1, 2, 7, 8, 9]);
    expect(ids(await (await typed(sql, 'NULL')).take('Show its rows'))).toEqual([6]);
  });

  test.each([
    'WITH s AS (FROM sales) SELECT channel, sum(amount) AS total FROM s GROUP BY 1',
    'SELECT status, sum(amount) AS total FROM sales GROUP BY ROLLUP (status)',
    'SELECT status, sum(sum(amount)) OVER (ORDER BY status) AS total FROM sales GROUP BY 1',
  ])('only filters %s', async (sql) => {
    const mark = await typed(sql, sql.startsWith('WITH') ? 'web' : 'paid');
    expect(await mark.labels()).toEqual([expect.stringMatching(/^Filter to/)]);
  });

  test('refuses rows where a bar is not the only group of its name', async () => {
    const sql = `SELECT name, sum(amount) AS total FROM sales JOIN stores ON stores.id = store_id
      GROUP BY stores.id, name ORDER BY 2 DESC`;
    await expect((await typed(sql, 'Harbour')).take('Show its rows')).rejects.toThrow(
      'not exactly one group',
    );
  });

  test("filters to a histogram's bin, and to text with a quote", async () => {
    const bin = await typed('SELECT range * 1.5 AS size FROM range(40)', 10);
    expect(bin.input.mark.value).toBe(7);
    expect((await bin.take('Filter to 10 to under 20')).rows).toHaveLength(7);
    const quoted = await typed(`FROM (VALUES ('O''Hare', 2), ('b', 1)) t("a""b", n)`, "O'Hare");
    expect((await quoted.take("Filter to O'Hare")).rows).toEqual([["O'Hare", 2]]);
  });
});

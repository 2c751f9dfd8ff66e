import { expect, test } from 'vitest';
import { useSharedShop } from './shop.js';

const sharedShop = useSharedShop();

function open() {
  const { ask, session } = sharedShop({
    'askbook.yaml': 'db: [orders.csv, visits.csv]\n',
    'visits.csv': 'page,seconds\nhome,3\n',
    'unavailable.yaml': 'unavailable: [{ name: refunds, redirect: They are in Stripe. }]',
  }).open();
  return { ask, session, metrics: (input = {}) => session.run('metrics', input) };
}

test('alone, it lists the model', async () => {
  const { rows } = await open().metrics();
  expect(rows).toEqual(
    expect.arrayContaining([
      ['orders.revenue', 'metric', ''],
      ['orders.large', 'segment', ''],
      ['visits.page', 'dimension (inferred)', ''],
      ['refunds', 'unavailable', 'They are in Stripe.'],
    ]),
  );
});

test('one name gives its definition and value, and no personal value', async () => {
  const { metrics } = open();
  const revenue = await metrics({ names: ['Revenue'] });
  expect(revenue).toMatchObject({ rows: [[127]], trust: 'compiled' });
  expect(revenue.reading).toEqual(
    expect.arrayContaining([
      { label: 'SQL', value: 'sum(orders.amount)' },
      { label: 'Synonyms', value: 'sales' },
    ]),
  );
  expect((await metrics({ names: ['region'] })).rows).toEqual([
    ['West', 4],
    ['East', 3],
  ]);
  expect((await metrics({ names: ['customer'] })).rows).toEqual([[3]]);
  expect((await metrics({ names: ['large'] })).rows).toEqual([[3]]);
  expect(await metrics({ names: ['refunds'] })).toMatchObject({
    status: 'unavailable',
    text: expect.stringContaining('Stripe'),
  });
});

test.each([
  [
    'revenue and order count by region last month',
    { names: ['revenue,', 'order_count'], by: 'region', period: 'Last month' },
  ],
  [
    'monthly revenue in the West this year',
    { names: ['revenue'], grain: 'month', period: 'this year', where: 'region = West' },
  ],
  ["revenue for Ann O'Neil", { names: ['revenue'], where: "customer = Ann O'Neil" }],
  [
    'revenue from 2026-01-01 to 2026-02-28',
    { names: ['revenue'], period: '2026-01-01 to 2026-02-28' },
  ],
  [
    'revenue by region',
    {
      query: {
        measures: [{ member: 'orders.revenue' }],
        dimensions: [{ member: 'orders.region' }],
      },
    },
  ],
])('it answers as "%s" does', async (question, input) => {
  const { ask, metrics } = open();
  const { sql, rows, columns, trust, reading, notices, text } = await ask(question);
  expect(trust).toBe('compiled');
  expect(await metrics(input)).toMatchObject({ sql, rows, columns, trust, reading, notices, text });
});

test('conditions, segments and a top combine, and the result can be verified', async () => {
  const { metrics, session, ask } = open();
  const where = 'large; region != "a;b,c=", East; revenue >= 20; customer is not null';
  expect(
    (
      await metrics({
        names: ['revenue'],
        by: 'customer',
        where: where.replace('"a;b,c=", ', ''),
        top: 1,
      })
    ).rows,
  ).toEqual([['Bo Chen', 32]]);
  await session.run('verify', { question: 'the whale' });
  expect(await ask('the whale')).toMatchObject({ trust: 'curated', rows: [['Bo Chen', 32]] });
  expect((await metrics({ names: ['revenue'], where })).text).toContain("'a;b,c=' is not in");
});

test.each([
  [{ names: ['sales'] }, /Did you mean revenue/],
  [{ names: ['revenue', 'region'] }, /region is a dimension/],
  [{ by: 'region' }, /No metric/],
  [{ names: ['revenue'], period: 'lately' }, /not a period/],
  [{ names: ['revenue'], period: '2019' }, /outside this data/],
  [{ names: ['revenue'], grain: 'decade' }, /not a grain/],
  [{ names: ['revenue'], where: 'region = west' }, /nearest stored value is 'West'/],
  [{ names: ['revenue'], where: 'region = West and amount > 2' }, /not one condition/],
  [{ names: ['revenue'], where: 'amount = 1,000' }, /not one condition/],
  [{ query: { measure: [] } }, /measure/],
  [{ query: { measures: [{ member: 'orders.revnue' }] } }, /Did you mean orders.revenue/],
])('%j gets a cause and no rows', async (input, message) => {
  expect(await open().metrics(input)).toMatchObject({
    rows: [],
    text: expect.stringMatching(message),
  });
});

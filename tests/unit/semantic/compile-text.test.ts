import { expect, test } from 'vitest';
import { compile } from '../../../kernel-lib/src/semantic/index.js';
import { of, retailContext } from './catalog.js';

const revenue = of('order_lines.revenue');
const orders = of('orders.order_count');
const month = { member: 'orders.order_date', grain: 'month' };
const periods = [{ member: 'orders.order_date', from: '2026-01-01', before: '2026-04-01' }];
const toys = { member: 'products.category', operator: 'in', values: ['Toys'] };
const calculate = (kind, more = {}) => [{ kind, measure: 0, ...more }];

const QUERIES = {
  'one table': {
    measures: [{ member: 'products.list_price', aggregate: 'avg' }],
    dimensions: of('products.category'),
  },
  'one number': { measures: of('orders.return_rate'), dimensions: [], periods },
  'parents, with a filter on a measure': {
    measures: revenue,
    dimensions: of('regions.region_name'),
    filters: [toys, { ...revenue[0], operator: 'gt', values: [1000] }],
    limit: { count: 3 },
  },
  'a filter on the many side': { measures: orders, dimensions: [month], filters: [toys] },
  'a count by the many side': { measures: orders, dimensions: of('products.category') },
  'a sum by the many side': {
    measures: [{ member: 'products.unit_cost', aggregate: 'sum' }],
    dimensions: of('orders.channel'),
  },
  'two facts': {
    measures: of('order_lines.units_sold', 'stock.units_in_stock'),
    dimensions: of('products.category'),
  },
  'distinct values': { measures: [], dimensions: of('stores.city') },
  rows: {
    measures: [],
    dimensions: of('products.product_name'),
    rowsOf: 'products',
    order: [{ by: { member: 'products.list_price' }, descending: true }],
    limit: { count: 5 },
  },
  'the one with the most': {
    measures: [],
    dimensions: of('stores.store_name'),
    rowsOf: 'stores',
    order: [{ by: orders[0], descending: true }],
    limit: { count: 1 },
  },
  'those with few': {
    measures: [],
    dimensions: of('stores.store_name'),
    filters: [{ ...orders[0], operator: 'lt', values: [5] }],
  },
  'top per group': {
    measures: revenue,
    dimensions: of('products.category', 'products.product_name'),
    limit: { count: 2, per: ['products.category'] },
  },
  share: { measures: orders, dimensions: of('orders.channel'), calculations: calculate('share') },
  'share of a distinct count': {
    measures: of('orders.active_customers'),
    dimensions: of('orders.channel'),
    calculations: calculate('share'),
  },
  'month over month': {
    measures: orders,
    dimensions: [month],
    calculations: calculate('previous', { offset: 'month' }),
  },
  'one period against the last': {
    measures: orders,
    dimensions: of('orders.channel'),
    periods,
    calculations: calculate('previous', { offset: 'year' }),
  },
  running: { measures: orders, dimensions: [month], periods, calculations: calculate('running') },
  rolling: {
    measures: of('orders.cancellation_rate'),
    dimensions: [month],
    periods,
    calculations: calculate('rolling', { periods: 3 }),
  },
};

function linesFor(dialect) {
  const context = retailContext(dialect);
  return Object.entries(QUERIES).flatMap(([name, query]) => {
    const result = compile(query, context);
    return `-- ${name}\n${result.sql ?? expect.fail(result.problem.cause)};\n`.split('\n');
  });
}

test('the SQL reads as in its fixture', async () => {
  await expect(linesFor('duckdb').join('\n')).toMatchFileSnapshot('fixtures/duckdb.sql');
});

test("PostgreSQL's differs only in these lines", async () => {
  const common = new Set(linesFor('duckdb'));
  const own = linesFor('postgres').filter((line) => !common.has(line));
  await expect(`${own.join('\n')}\n`).toMatchFileSnapshot('fixtures/postgres-lines.txt');
});

test('columns carry their titles and formats', () => {
  const result = compile(
    {
      measures: revenue,
      dimensions: [month],
      calculations: calculate('previous', { offset: 'year' }),
    },
    retailContext(),
  );
  const money = { member: 'order_lines.revenue', format: 'currency', currency: 'USD' };
  expect(result.cubes).toEqual(['order_lines', 'orders']);
  expect(result.columns).toEqual([
    { name: 'month', title: 'Month', member: 'orders.order_date', grain: 'month', role: 'key' },
    { name: 'revenue', title: 'Revenue', role: 'total', ...money },
    { name: 'revenue_previous_year', title: 'Revenue, previous year', role: 'previous', ...money },
    { name: 'revenue_change', title: 'Revenue, change', role: 'change', ...money },
    {
      name: 'revenue_change_pct',
      title: 'Revenue, % change',
      member: money.member,
      role: 'change',
      format: 'percent',
    },
  ]);
});

const filter = (member, operator, ...values) => ({ filters: [{ member, operator, values }] });

test.each([
  [{ measures: [] }, /asks for nothing/],
  [{ measures: of('order_lines.revenu') }, /Did you mean order_lines\.revenue\?/],
  [{ measures: of('orders.status') }, /is a dimension/],
  [{ dimensions: orders }, /is a measure/],
  [{ measures: [{ member: 'orders.status', aggregate: 'sum' }] }, /not a number/],
  [{ measures: [{ member: 'orders.return_rate', aggregate: 'avg' }] }, /already an aggregate/],
  [
    { measures: [{ member: 'products.list_price', aggregate: 'percentile', percentile: 95 }] },
    /from 0 to 1/,
  ],
  [{ dimensions: [{ member: 'orders.status', grain: 'month' }] }, /not a date/],
  [{ dimensions: [{ ...month, grain: "day'" }] }, /not a time grain/],
  [filter('order_lines.quantity', 'gt', '1 OR true'), /Give a number/],
  [filter('order_lines.quantity', 'gt', NaN), /Give a number/],
  [filter('order_lines.quantity', 'between', 1), /Give it 2/],
  [filter('orders.status', 'in'), /one or more/],
  [filter('orders.order_date', 'gt', '2026-02-30'), /Give a date/],
  [{ periods: [{ ...periods[0], from: 'March' }] }, /not a date/],
  [{ periods: [...periods, { ...periods[0], from: '2027-01-01' }] }, /No day is/],
  [{ limit: { count: 1.5 } }, /whole number/],
  [{ limit: { count: 1, per: ['orders.status'] } }, /not grouped by/],
  [{ measures: of('stock.units_in_stock'), periods }, /only share a parent/],
  [
    { measures: of('stores.store_count'), dimensions: of('products.category') },
    /more than one way/,
  ],
  [
    { measures: of('orders.return_rate'), dimensions: [month], calculations: calculate('share') },
    /no share/,
  ],
  [
    {
      measures: of('orders.active_customers'),
      dimensions: [month],
      calculations: calculate('running'),
    },
    /cannot be put together/,
  ],
  [
    { measures: of('stores.store_count'), dimensions: [month], calculations: calculate('running') },
    /cannot be put together/,
  ],
  [{ calculations: calculate('running') }, /needs a time grouping/],
  [{ calculations: calculate('previous', { offset: 'year' }) }, /needs dates/],
  [
    { dimensions: [month], calculations: calculate('previous', { offset: 'week' }) },
    /does not line up/,
  ],
  [
    {
      dimensions: [month],
      ...filter('orders.order_date', 'not_in', '2026-01-01'),
      calculations: calculate('rolling', { periods: 3 }),
    },
    /may hide/,
  ],
])('refuses %j', (change, message) => {
  const { problem } = compile({ measures: revenue, dimensions: [], ...change }, retailContext());
  expect(`${problem?.cause} ${problem?.remedy}`).toMatch(message);
});

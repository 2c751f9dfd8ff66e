import { expect, test } from 'vitest';
import { useExample } from '../../support/example-data.js';

const { rows, rowsWithOtherThreads } = useExample('retail');
const TODAY = '2027-01-02';
const SALES = `order_lines JOIN orders USING (order_id) JOIN products USING (product_id)
  JOIN customers USING (customer_id) JOIN stores USING (store_id) JOIN regions USING (region_id)`;
const checksum = (where) =>
  `SELECT count(*) > 0, sum(hash(sale)) FROM (FROM ${SALES} WHERE ${where}) sale`;

test('there are orders on every day of two full years and up to today', async () => {
  const sql = 'SELECT min(order_date), max(order_date), count(DISTINCT order_date) FROM orders';
  expect(await rows(TODAY, sql)).toEqual([['2025-01-01', TODAY, '732']]);
});

test('the rows agree with each other', async () => {
  const sql = `SELECT bool_and(signup_date <= order_date), bool_and(email LIKE '%@example.com'),
      bool_and(revenue = quantity * unit_price - discount AND revenue > 0),
      count(DISTINCT order_id) = (SELECT count(*) FROM orders)
    FROM ${SALES}`;
  expect(await rows(TODAY, sql)).toEqual([[true, true, true, true]]);
});

test('the number of threads makes no difference', async () => {
  const sql = checksum('true');
  expect(await rowsWithOtherThreads(TODAY, sql)).toEqual(await rows(TODAY, sql));
});

test('past days stay as they were, but for the shortage in the West', async () => {
  const sql = checksum(`order_date BETWEEN '2025-01-01' AND '2026-04-01'
    AND (region_name <> 'West' OR order_date < '2026-03-01')`);
  const earlier = await rows('2026-04-01', sql);
  expect(earlier[0][0]).toBe(true);
  expect(await rows(TODAY, sql)).toEqual(earlier);
});

// December, March and May are when the season and the calendar push hardest the other way.
test.each([TODAY, '2026-04-01', '2028-06-30'])(
  'on %s, the West fell last month because Electronics ran out',
  async (today) => {
    const month = (back) => `date_trunc('month', DATE '${today}') - INTERVAL ${back} MONTH`;
    const total = (back) =>
      `sum(revenue) FILTER (date_trunc('month', order_date) = ${month(back)})`;
    const [worstRegion] = await rows(
      today,
      `SELECT region_name, ${total(1)} / ${total(2)} FROM ${SALES} GROUP BY 1 ORDER BY 2`,
    );
    expect(worstRegion[0]).toBe('West');
    expect(worstRegion[1]).toBeLessThan(0.9);
    const [worstCategory] = await rows(
      today,
      `SELECT category FROM ${SALES} WHERE region_name = 'West'
       GROUP BY 1 ORDER BY ${total(1)} - ${total(2)}`,
    );
    expect(worstCategory).toEqual(['Electronics']);
    const soldOut = `SELECT DISTINCT region_name, category, out_of_stock_since = ${month(1)}
      FROM stock JOIN products USING (product_id) JOIN stores USING (store_id)
      JOIN regions USING (region_id) WHERE units_on_hand = 0`;
    expect(await rows(today, soldOut)).toEqual([['West', 'Electronics', true]]);
  },
);

import { fileURLToPath } from 'node:url';
import { afterAll, expect, it } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';

const project = fileURLToPath(new URL('../../../semantic/retail', import.meta.url));
const session = openSession({ project, model: 'none', today: '2026-03-18' });
afterAll(() => session.close());
const ask = (question, more = {}) => session.run('ask', { question, ...more });
const rowsOf = async (sql) => (await session.run('sql', { sql })).rows;

const SALES = `order_lines JOIN orders USING (order_id) JOIN products USING (product_id)
  JOIN stores USING (store_id) JOIN regions USING (region_id)`;
const STOCK = `stock JOIN products USING (product_id) JOIN stores USING (store_id) JOIN regions USING (region_id)`;
const FEBRUARY = `order_date BETWEEN '2026-02-01' AND '2026-02-28'`;
const best = (what, where) =>
  `SELECT ${what} FROM ${SALES} WHERE ${where} GROUP BY 1 ORDER BY sum(revenue) DESC LIMIT 1`;
const TOP_REGION = `region_name = (${best('region_name', FEBRUARY)})`;
const orders = (where) => `SELECT count(DISTINCT order_id) FROM ${SALES} WHERE ${where}`;

it('finds what drives the drop, and the SKUs at risk just there', async () => {
  const answer = await ask("what's driving the revenue drop, and which SKUs are at risk?");
  expect(answer).toMatchObject({ status: 'answered', trust: 'compiled', model: null });
  expect(answer.specialists).toEqual(['Sales', 'Assortment']);
  expect(answer.rows).toEqual(
    await rowsOf(`SELECT DISTINCT sku FROM ${STOCK} WHERE units_on_hand <= reorder_point
      AND region_name = 'West' AND category = 'Electronics' ORDER BY 1`),
  );
  expect(answer.text).toMatch(/^1\. Revenue fell[^]+\n2\. .*West.*Electronics.*ELE-001/);
});

it.each([
  [
    'which region had the most revenue last month, and what were its top 5 products?',
    `SELECT product_name, sum(revenue) FROM ${SALES} WHERE ${FEBRUARY} AND ${TOP_REGION} GROUP BY 1 ORDER BY 2 DESC LIMIT 5`,
  ],
  [
    'which region had the most revenue last month, what was its top store, and how many orders did it have?',
    orders(`${FEBRUARY} AND store_name = (${best('store_name', `${FEBRUARY} AND ${TOP_REGION}`)})`),
  ],
  [
    'Which month had the highest revenue in 2025? How many orders were placed in that month?',
    orders(
      `date_trunc('month', order_date) = (${best("date_trunc('month', order_date)", 'year(order_date) = 2025')})`,
    ),
  ],
  [
    'what was revenue in the West last month, and how many orders were there?',
    orders(`${FEBRUARY} AND region_name = 'West'`),
  ],
  [
    'what was revenue in the West last month and what was it in the East?',
    `SELECT sum(revenue) FROM ${SALES} WHERE ${FEBRUARY} AND region_name = 'East'`,
  ],
  [
    'explain the revenue drop as well as the SKUs at risk',
    `SELECT DISTINCT sku FROM ${STOCK} WHERE units_on_hand <= reorder_point ORDER BY 1`,
  ],
  ['what was revenue last month, and how many stores do we have?', 'SELECT count(*) FROM stores'],
  [
    'which 2 regions had the most revenue in 2025 and how many orders did they have?',
    `SELECT region_name, count(DISTINCT order_id) FROM ${SALES} WHERE year(order_date) = 2025 GROUP BY 1
     QUALIFY rank() OVER (ORDER BY sum(revenue) DESC) <= 2 ORDER BY 2 DESC`,
  ],
])('answers in steps: %s', async (question, sql) => {
  const answer = await ask(question);
  expect(answer.status, answer.text).toBe('answered');
  expect(answer.steps.length).toBeGreaterThan(1);
  expect(answer.rows).toEqual(await rowsOf(sql));
});

it.each([
  ['revenue and orders by region', 'Sales'],
  ['for stores in Boston, what is revenue?', 'Sales'],
  ['units in stock by category', 'Assortment'],
  ['revenue and stock value by category', 'Analyst'],
])('keeps to one query: %s', async (question, specialist) => {
  const { steps, specialists, trust } = await ask(question);
  expect([steps, specialists, trust]).toEqual([undefined, [specialist], 'compiled']);
});

it('lists the things whose linking rows meet every condition at once', async () => {
  expect((await ask('which SKUs are at risk in the North?')).rows).toEqual(
    await rowsOf(
      `SELECT DISTINCT sku FROM ${STOCK} WHERE units_on_hand <= reorder_point AND region_name = 'North' ORDER BY 1`,
    ),
  );
});

it('gives each of the things listed its own figure', async () => {
  const { rows } = await ask('list the stores and how many orders they have');
  const [[stores]] = await rowsOf('SELECT count(*) FROM stores');
  const [[total]] = (await ask('how many orders?')).rows;
  expect(rows).toHaveLength(stores);
  expect(rows.reduce((sum, row) => sum + row.at(-1), 0)).toBe(total);
});

it.each([
  'how many orders were cancelled last month and what was their revenue?',
  'which regions have stores, and how many orders has each?',
])('gives no total where a figure is meant for some rows: %s', async (question) => {
  expect(await ask(question)).toMatchObject({ status: 'unavailable', rows: [] });
});

it('says which step failed, and keeps the other', async () => {
  const answer = await ask('what was revenue last month, and what is the weather on Mars?');
  expect(answer.status).toBe('unavailable');
  expect(answer.text).toMatch(
    /^1\. Revenue: \$.*\n2\. “what is the weather on Mars” was not answered/,
  );
  expect(answer.steps.map(({ rowCount }) => rowCount)).toEqual([1, 0]);
});

it('does not narrow a step where nothing stands out, and says so', async () => {
  const answer = await ask(
    'why did revenue drop in the North last month, and which SKUs are at risk?',
  );
  expect(answer.notices.join()).toContain('singled out no segment');
  expect(answer.rows).toEqual((await ask('which SKUs are at risk in the North?')).rows);
});

it('refuses more steps than the limit before it runs any', async () => {
  const answer = await ask(
    ['revenue', 'profit', 'margin', 'AOV', 'COGS'].map((it) => `What is ${it}?`).join(' '),
  );
  expect(answer).toMatchObject({ code: 'too-large', sql: null });
});

it('a follow-up stays within the finding until it names another', async () => {
  await ask('which region had the most revenue last month, and how many orders did it have?');
  const january = `order_date BETWEEN '2026-01-01' AND '2026-01-31'`;
  expect((await ask('and in January?')).rows).toEqual(
    await rowsOf(orders(`${january} AND ${TOP_REGION}`)),
  );
  expect((await ask('and in the North?')).rows).toEqual(
    await rowsOf(orders(`${january} AND region_name = 'North'`)),
  );
});

it('a chosen specialist answers within its part alone', async () => {
  expect((await ask('revenue', { specialist: 'analyst' })).specialists).toEqual(['Analyst']);
  expect(await ask('revenue', { specialist: 'Assortment' })).toMatchObject({
    status: 'refused',
    text: expect.stringMatching(/may not read order_lines.*--specialist Sales/),
  });
  expect((await ask('revenue', { specialist: 'Legal' })).text).toContain(
    'Sales, Assortment, Analyst',
  );
});

import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, it } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { databaseFolder, hasSharedData } from '../../support/benchmark-data.js';
import { holdsRows } from '../../../kernel-lib/src/evals/index.js';

const example = (name) => ({
  project: fileURLToPath(new URL(`../../../semantic/${name}`, import.meta.url)),
});
const dataset = (name) => ({ db: [databaseFolder('datasets', name)] });

/** Each answer is held against independent SQL, and each doubtful question must get no figure. */
function check(source, answers, doubtful) {
  const session = openSession({ ...source, model: 'none', today: '2026-03-18' });
  afterAll(() => session.close());
  it.each(Object.entries(answers))('answers %s', async (question, sql) => {
    const answer = await session.run('ask', { question });
    expect(answer.trust, answer.text).toBe('compiled');
    const expected = await session.run('sql', { sql });
    expect(expected.rows.length, expected.text).toBeGreaterThan(0);
    expect(holdsRows(answer.rows, expected.rows), answer.sql).toBe(true);
  });
  it.each(doubtful)('gives no figure for %s', async (question) => {
    const { status, rows } = await session.run('ask', { question });
    expect(['clarify', 'unavailable']).toContain(status);
    expect(rows).toEqual([]);
  });
}

const LINES = 'order_lines JOIN orders USING (order_id)';
const FEBRUARY = "order_date BETWEEN '2026-02-01' AND '2026-02-28'";
const sold = (columns, test = 'true') =>
  `SELECT ${columns} FROM ${LINES} JOIN stores USING (store_id) JOIN products USING (product_id) WHERE ${test}`;

describe('a follow-up that names rows', () => {
  const session = openSession({ ...example('retail'), model: 'none', today: '2026-03-18' });
  afterAll(() => session.close());
  it.each([
    ['and just for online orders?', "channel = 'online'"],
    ['and for returned orders?', "status = 'returned'"],
    ['ok, exclude pickup orders', "channel <> 'pickup'"],
    ['could you narrow that down to students', "segment = 'Student'"],
    ['what about business customers?', "segment = 'Business'"],
  ])('keeps the figure in "%s"', async (question, test) => {
    await session.run('ask', { question: 'revenue in 2025' });
    const { rows } = await session.run('ask', { question });
    const sql = `SELECT sum(revenue) FROM ${LINES} JOIN customers USING (customer_id)
      WHERE year(order_date) = 2025 AND ${test}`;
    expect(rows).toEqual((await session.run('sql', { sql })).rows);
  });
});

describe('retail', () => {
  check(
    example('retail'),
    {
      'revenue from returned orders': `SELECT sum(revenue) FROM ${LINES} WHERE status = 'returned'`,
      'average list price of kitchen products':
        "SELECT avg(list_price) FROM products WHERE category = 'Kitchen'",
      'revenue this month vs last month': `SELECT sum(revenue) FILTER (order_date BETWEEN '2026-03-01' AND '2026-03-17'),
        sum(revenue) FILTER (order_date BETWEEN '2026-02-01' AND '2026-02-17') FROM ${LINES}`,
      'top 3 customers by revenue in 2025 with email': `SELECT email, sum(revenue) FROM ${LINES} JOIN customers USING (customer_id)
        WHERE year(order_date) = 2025 GROUP BY 1 ORDER BY 2 DESC LIMIT 3`,
      'hey, how much did the Seattle store bring in last month?': sold(
        'sum(revenue)',
        `city = 'Seattle' AND ${FEBRUARY}`,
      ),
      'how many orders came through last month': `SELECT count(*) FROM orders WHERE ${FEBRUARY}`,
      'how many orders did customers cancel':
        "SELECT count(*) FROM orders WHERE status = 'cancelled'",
      'how many hammocks did we sell': sold('sum(quantity)', "product_name = 'Hammock'"),
      'how many customers bought a toaster': sold(
        'count(DISTINCT customer_id)',
        "product_name = 'Toaster'",
      ),
      'how many toasters are in stock right now':
        "SELECT sum(units_on_hand) FROM stock JOIN products USING (product_id) WHERE product_name = 'Toaster'",
      'how many products are out of stock in Seattle':
        "SELECT count(*) FROM stock JOIN stores USING (store_id) WHERE city = 'Seattle' AND units_on_hand = 0",
      'what products do we have in Outdoor':
        "SELECT product_name FROM products WHERE category = 'Outdoor'",
      'units sold by product for Kitchen': `${sold('product_name, sum(quantity)', "category = 'Kitchen'")} GROUP BY 1`,
      "break last month's revenue down by channel": `${sold('channel, sum(revenue)', FEBRUARY)} GROUP BY 1`,
      'compare revenue across channels, leaving out Toys': `${sold('channel, sum(revenue)', "category <> 'Toys'")} GROUP BY 1`,
      'our 3 best sellers': `${sold('product_name, sum(quantity)')} GROUP BY 1 ORDER BY 2 DESC LIMIT 3`,
      'the 2 weakest cities by sales': `${sold('city, sum(revenue)')} GROUP BY 1 ORDER BY 2 LIMIT 2`,
      'weakest channel by cancellation rate':
        "SELECT channel FROM orders GROUP BY 1 ORDER BY avg((status = 'cancelled')::INT) DESC LIMIT 1",
      'the most expensive toy': "SELECT 'Model Train'",
      'how many new customers last month':
        "SELECT count(*) FROM customers WHERE signup_date BETWEEN '2026-02-01' AND '2026-02-28'",
    },
    [
      'customers with only online orders',

      'inventory value last month',
      'total inventory',
      'how many products cost more than $100?',
      'revenue excluding online Toys',
      'how many customers did we have in February',
      'online share of revenue by region',
      'number of customers by channel last month',
      'total cost by category',
      'average revenue per store',
      'net profit by region',
      'revenue right now',
      'revenue from new customers last month',
      'how much revenue did we give away',
      'how many kettles did we buy',
      'how much does the kettle sell for',
      'how many orders do we get per day',
      'compare revenue to last year',
      'best selling store',
      'highest revenue in Toys',
      'worst store by discounts',
    ],
  );
});

describe('telemetry', () => {
  check(
    example('vpn'),
    {
      'success rate in Pakistan since February 15': `SELECT avg((outcome = 'success')::INT) FROM connections
        WHERE country = 'PK' AND started_at >= '2026-02-15' AND error_code IS DISTINCT FROM 'USER_CANCELLED'`,
      'top 3 error codes by attempts':
        'SELECT error_code, count(*) FROM connections WHERE error_code IS NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT 3',
      'which protocol has the worst success rate': `SELECT protocol FROM connections WHERE error_code IS DISTINCT FROM 'USER_CANCELLED'
        GROUP BY 1 ORDER BY avg((outcome = 'success')::INT) LIMIT 1`,
      'how much traffic did trial users generate':
        "SELECT sum(bytes_down + bytes_up) / 1e9 FROM connections WHERE plan = 'trial'",
      'how many people used the VPN from Turkey':
        "SELECT count(DISTINCT user_token) FROM connections WHERE country = 'TR'",
      'how many failures did we log in Turkey':
        "SELECT count(*) FROM connections WHERE country = 'TR' AND error_code <> 'USER_CANCELLED'",
      'attempts where disconnect reason is user':
        "SELECT count(*) FROM connections WHERE disconnect_reason = 'user'",
      'latency on the Tokyo servers':
        "SELECT median(latency_ms) FROM connections WHERE server_city = 'Tokyo'",
      'download speed for iOS and Android':
        "SELECT platform, avg(download_mbps) FROM connections WHERE platform IN ('iOS', 'Android') GROUP BY 1",
      'attempts with and without the kill switch':
        'SELECT kill_switch_enabled, count(*) FROM connections GROUP BY 1',
      'p99 connect time':
        "SELECT quantile_cont(connect_time_ms, 0.99) FROM connections WHERE outcome = 'success'",
      'what are the most common error codes?':
        'SELECT error_code, count(*) FROM connections WHERE error_code IS NOT NULL GROUP BY 1',
    },
    [
      'how many users never used WireGuard',
      'how many users did not use WireGuard',
      'how many users only used WireGuard',
      'how many users used WireGuard and IKEv2',
      'how many users had failures',
      'attempts except Android 15',
      'failure rate for timeouts',
      'average connect time of failed connections',
      'how many servers in Germany',
      'how many users are in London',
      'how many users had more than 10 failed connections',
      'how many installs last week',
      'success rate dropped last week',
      'success rate for servers in Turkey',
      'how many Android devices',
      'how many inactive users',
      'connect time by protocol',
    ],
  );
});

describe.skipIf(!hasSharedData)('Chinook, with no project', () => {
  check(
    dataset('chinook'),
    {
      'total invoice amount by billing country':
        'SELECT billing_country, sum(total) FROM invoice GROUP BY 1',
      'number of tracks by genre name':
        'SELECT g.name, count(*) FROM track JOIN genre g USING (genre_id) GROUP BY 1',
      'how many albums does Iron Maiden have?':
        "SELECT count(*) FROM album JOIN artist USING (artist_id) WHERE name = 'Iron Maiden'",
      'revenue by genre':
        'SELECT g.name, sum(l.unit_price * quantity) FROM invoice_line l JOIN track USING (track_id) JOIN genre g USING (genre_id) GROUP BY 1',
      'revenue by sales rep':
        'SELECT e.last_name, sum(total) FROM invoice JOIN customer USING (customer_id) JOIN employee e ON e.employee_id = support_rep_id GROUP BY 1',
      'how many employees were hired in 2003':
        'SELECT count(*) FROM employee WHERE year(hire_date) = 2003',
    },
    [
      'total amount by genre',
      'how many Metallica tracks',
      'how many tracks were sold',
      'how many support reps',
      'how many invoices does Frank have',
      'how many tracks are longer than Intro',
    ],
  );
});

describe.skipIf(!hasSharedData)('flights, with no project', () => {
  check(
    dataset('nycflights13'),
    {
      'what is the average departure delay for each origin?':
        'SELECT origin, avg(dep_delay) FROM flights GROUP BY 1',
      'which day had the most flights':
        'SELECT month, day, count(*) FROM flights GROUP BY ALL ORDER BY 3 DESC LIMIT 1',
      'how many flights from La Guardia': "SELECT count(*) FROM flights WHERE origin = 'LGA'",
      'how many flights to LAX in July':
        "SELECT count(*) FROM flights WHERE dest = 'LAX' AND month = 7",
    },
    [
      'how many flights in 2014',
      'how many flights from LAX',
      'average seats of flights from JFK',
      'how many engines',
      'average flights per day',
    ],
  );
});

import { DuckDBInstance } from '@duckdb/node-api';
import { GROQ_KEY } from '../../support/groq-stand-in.js';

/** Every text holds "zq", every number 7391, and every date lies in 1987. */
export const MARKED_SQL = `
CREATE TYPE tier AS ENUM ('Zqgold', 'Zqprint');
CREATE TABLE customers (
  customer_id int PRIMARY KEY, full_name text, contact_email text, alias_tag text, city text,
  tier tier, tiers tier[]);
CREATE TABLE orders (
  order_id int PRIMARY KEY, customer_id int REFERENCES customers (customer_id), ordered_on date,
  amount int, channel text, note text);
COMMENT ON TABLE orders IS 'Such as the order of Zqtablecomment';
COMMENT ON COLUMN orders.channel IS 'Mostly Zqcolumncomment';
INSERT INTO customers VALUES
  (739101, 'Zqann Zqlee', 'zqann@zqmail.example', 'Zqtagone', 'Zqtown', 'Zqgold', '{Zqgold}'),
  (739102, 'Zqbob Zqray', 'zqbob@zqmail.example', 'Zqtagtwo', 'Zqville', 'Zqprint', '{Zqprint}');
INSERT INTO orders VALUES
  (739111, 739101, '1987-03-05', 739120, 'Zqweb', 'Zqfragile'),
  (739112, 739101, '1987-03-31', 739130, 'Zqshop', 'Zqurgent'),
  (739113, 739102, '1987-04-30', 739150, 'Zqweb', 'Zqgift');`;

const PERSONAL_COLUMNS = /full_name|contact_email/i;

export const MARKED_MODEL = `cubes:
  - name: orders
    sql_table: orders
    joins:
      - { name: customers, relationship: many_to_one, sql: '{CUBE}.customer_id = {customers}.customer_id' }
    meta: { time_dimension: ordered_on }
    measures:
      - { name: revenue, type: sum, sql: amount, description: 'Never add it up by alias_tag.' }
    dimensions:
      - { name: order_id, sql: order_id, type: number, primary_key: true }
      - { name: ordered_on, sql: ordered_on, type: time }
      - { name: channel, sql: channel, type: string, meta: { aliases: { Zqweb: [online] } } }
  - name: customers
    sql_table: customers
    measures:
      - { name: reachable, type: count_distinct, sql: contact_email }
    dimensions:
      - { name: customer_id, sql: customer_id, type: number, primary_key: true }
      - { name: city, sql: city, type: string }
      - { name: tier, sql: tier, type: string }
      - { name: alias_tag, sql: alias_tag, type: string, meta: { sensitivity: personal } }
`;

export async function writeMarkedFile(path) {
  const instance = await DuckDBInstance.create(path);
  const connection = await instance.connect();
  await connection.run(MARKED_SQL.replace(/'\{(\w+)\}'/g, "['$1']"));
  await connection.run('CREATE TABLE events AS SELECT {zqkey: 739160} AS payload');
  connection.closeSync();
  instance.closeSync();
}

/** Each marker in any byte of the requests. Groq's key belongs in its one header. */
export function markersIn(requests, secrets = []) {
  return requests.flatMap(({ url, headers, body }) => {
    const others = Object.entries(headers).filter(
      ([name, value]) =>
        !['host', 'content-length'].includes(name) &&
        !(name === 'authorization' && value === `Bearer ${GROQ_KEY}`),
    );
    const bytes = [url, ...others.flat(), body].join('\n');
    return [
      ...(bytes.match(/zq\w*|7391\d*|198[678]|127\.0\.0\.1|localhost/gi) ?? []),
      ...(bytes.match(PERSONAL_COLUMNS) ?? []),
      ...secrets.filter((secret) => bytes.includes(secret)),
    ];
  });
}

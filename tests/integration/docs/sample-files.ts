import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { utils, write } from '@e965/xlsx';
import { generateData } from '../../../kernel-lib/src/ingest/index.js';
import { root } from './manual.js';

const TEXT_FILES = {
  'Card statement.csv':
    'Card ending 0042\n\nDate,Shop,Amount\n01/02/2026,Books,12.50\n03/02/2026,Fuel,60.00\n04/03/2026,Books,8.00\n',
  'sales/askbook.yaml': 'db: ../sales.duckdb\n',
  'dbt/models/orders.yml': `semantic_models:
  - name: orders
    model: ref('orders')
    entities: [{ name: order, type: primary, expr: order_id }]
    dimensions: [{ name: region, type: categorical }]
    measures: [{ name: revenue, agg: sum, expr: amount, create_metric: true }]
`,
};

/** Writes the example projects, and each file that the manual's examples name. */
export async function writeSampleFiles(folder: string, today: string) {
  for (const name of ['data', 'sales', 'dbt/models'])
    mkdirSync(join(folder, name), { recursive: true });
  for (const [name, text] of Object.entries(TEXT_FILES)) writeFileSync(join(folder, name), text);
  cpSync(join(root, 'semantic'), join(folder, 'semantic'), {
    recursive: true,
    filter: (path) => !path.endsWith('.askbook'),
  });
  cpSync(join(root, 'notebooks/tour.ipynb'), join(folder, 'weekly.ipynb'));

  const targets = [
    { channel: 'online', target: 9000 },
    { channel: 'pickup', target: 4000 },
  ];
  const book = utils.book_new(utils.json_to_sheet(targets));
  writeFileSync(join(folder, 'targets.xlsx'), write(book, { type: 'buffer', bookType: 'xlsx' }));

  const retail = await generateData({ script: join(root, 'semantic/retail/data.sql'), today });
  const quoted = (path) => `'${path.replaceAll("'", "''")}'`;
  const file = (name) => quoted(join(folder, name));
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  await connection.run(`
    ATTACH ${quoted(retail)} AS retail (READ_ONLY);
    ATTACH ${file('sales.duckdb')} AS sales;
    CREATE TABLE sold AS SELECT order_line_id AS id, *, revenue AS amount, region_name AS region
      FROM retail.order_lines JOIN retail.orders USING (order_id) JOIN retail.products USING (product_id)
      JOIN retail.stores USING (store_id) JOIN retail.regions USING (region_id)
      WHERE order_date >= DATE '${today}' - INTERVAL 6 MONTH ORDER BY id;
    COPY (SELECT order_date, region, category, channel, status, amount FROM sold)
      TO ${file('data/orders.csv')};
    COPY (
      SELECT customer_id AS user_id, order_id AS session_id, order_date AS event_date,
        if(order_id % 3 = 0, 'phone', 'laptop') AS device,
        unnest(['view', 'add to cart', 'purchase'][:1 + id % 3]) AS event
      FROM sold WHERE order_date >= DATE '${today}' - 60
    ) TO ${file('events.csv')};
    CREATE TABLE sales.orders AS SELECT id, order_date AS placed_at, store_id, status, amount FROM sold;
    CREATE TABLE sales.stores AS SELECT store_id AS id, store_name AS name FROM retail.stores;`);
  connection.closeSync();
  instance.closeSync();
}

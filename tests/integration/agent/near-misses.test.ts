// Questions with a reading that compiles and runs, and is not what they mean.
import { expect, it } from 'vitest';
import { openBookshop } from '../../support/bookshop.js';

const shop = {
  'shop/askbook.yaml': 'db: data\n',
  'shop/data/customer.csv': `customer_id,first_name,last_name,country
1,Ann,Abel,France
2,Bob,Best,Canada
3,Cy,Cole,Spain
`,
  'shop/data/invoice.csv': `invoice_id,customer_id,billing_country,total,issued
1,1,France,1,2024-01-01
2,1,Canada,2,2024-05-30
3,2,Canada,4,2024-05-31
4,3,France,8,2025-01-01
5,2,Spain,16,2025-05-30
`,
  'shop/data/invoice_line.csv': `invoice_line_id,invoice_id,item
1,1,Tea
2,1,Jam
3,2,Tea
`,
  'shop/model/invoice.yaml': `cubes:
  - name: invoice
    sql_table: invoice
    joins:
      - { name: customer, relationship: many_to_one, sql: '{CUBE}.customer_id = {customer}.customer_id' }
      - { name: invoice_line, relationship: one_to_many, sql: '{CUBE}.invoice_id = {invoice_line}.invoice_id' }
    dimensions:
      - { name: invoice_id, sql: invoice_id, type: number, primary_key: true }
      - { name: billing_country, sql: billing_country, type: string }
      - { name: issued, sql: issued, type: time }
    measures:
      - { name: revenue, sql: total, type: sum }
      - { name: invoices, type: count }
  - name: customer
    sql_table: customer
    dimensions:
      - { name: customer_id, sql: customer_id, type: number, primary_key: true }
      - { name: first_name, sql: first_name, type: string }
      - { name: last_name, sql: last_name, type: string }
      - { name: country, sql: country, type: string }
  - name: invoice_line
    sql_table: invoice_line
    dimensions:
      - { name: item, sql: item, type: string }
`,
};
const openShop = () => openBookshop({ files: shop, db: [], project: 'shop', today: '2025-05-31' });

it('takes a value for one of the groups, though a nearer column has it too', async () => {
  const { ask } = await openShop();
  expect((await ask('top country by revenue excluding Canada')).rows).toEqual([['Spain', 8]]);
  expect((await ask('revenue by country for Canada and France')).rows).toEqual([
    ['Canada', 20],
    ['France', 3],
  ]);
  expect((await ask('top 2 customers by revenue')).text).toContain('highest for Bob Best');
});

it("does not give an invoice's whole amount to each item on it", async () => {
  const { ask, session } = await openShop();
  const metrics = (name, options) => session.run('metrics', { names: [name], ...options });
  for (const answer of [
    await metrics('revenue', { by: 'item' }),
    await metrics('revenue', { where: 'item = Tea' }),
    await ask('revenue by item'),
  ]) {
    expect(answer.rows).toEqual([]);
    expect(answer.text).toMatch(/cannot be shared out.*Define a metric on invoice_line/);
  }
  expect((await metrics('invoices', { where: 'item = Tea' })).rows).toEqual([[2]]);
});

it('compares the same dates of a leap year, however it is asked', async () => {
  const { ask } = await openShop();
  for (const question of ['revenue this year vs last year', 'revenue YTD compared to last year'])
    expect((await ask(question)).rows[0].slice(0, 2)).toEqual([24, 3]);
  const why = await ask('why did revenue change between 2024 and 2025?');
  expect(why.text).toMatch(/from 3 to 24: .* against 2024-01-01 to 2024-05-30/);
});

it('does not count the kinds of item where their quantity may be meant', async () => {
  const { ask } = await openBookshop({
    files: { 'lines/sent.csv': 'item,quantity,mass (g)\nTea,3,10\nJam,4,20\nTea,5,30\n' },
    db: ['lines'],
  });
  expect((await ask('how many items are there')).rows).toEqual([]);
  expect((await ask('how many different items are there')).rows).toEqual([[2]]);
  expect((await ask('average mass')).rows).toEqual([[20]]);
});

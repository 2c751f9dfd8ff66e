import fc from 'fast-check';

/** A small shop whose data is as awkward as can be: nulls, orphans, childless parents and gaps. */
export const shopModel = (schema: string) => `
cubes:
  - name: regions
    sql_table: ${schema}.regions
    dimensions:
      - { name: name, sql: name, type: string }
  - name: stores
    sql_table: ${schema}.stores
    joins:
      - { name: regions, relationship: many_to_one, sql: 'COALESCE(region_id, 0) = {regions}.id' }
      - { name: orders, relationship: one_to_many, sql: '{CUBE.id} = {orders}.store_id' }
    dimensions:
      - { name: id, sql: id, type: number, primary_key: true }
      - { name: name, sql: name, type: string }
      - { name: size, sql: size, type: number }
      - { name: region_label, sql: "upper({regions.name})", type: string }
      - { name: band, sql: "CASE WHEN size > 4 THEN 'big' ELSE 'tiny' END", type: string }
      - { name: brand, sql: "'acme'", type: string }
      - { name: safe_size, sql: 'COALESCE(size, 5)', type: number }
    segments:
      - { name: unsized, sql: size IS NULL }
    measures:
      - { name: count, type: count }
      - { name: floor_space, type: sum, sql: size }
  - name: orders
    sql: SELECT * FROM ${schema}.orders -- all of them
    joins:
      - { name: stores, relationship: many_to_one, sql: '{stores}.id = {CUBE}.store_id' }
    dimensions:
      - { name: id, sql: id, type: number, primary_key: true }
      - { name: status, sql: status, type: string }
      - { name: placed_at, sql: placed_at, type: time }
      - { name: fee, sql: fee, type: number }
      - { name: is_free, sql: fee = 0, type: boolean }
      - { name: store_name, sql: '{stores.name}', type: string }
      - { name: store_size, sql: 'COALESCE({stores.safe_size}, -1)', type: number }
    measures:
      - { name: count, type: count }
      - { name: fees, type: sum, sql: fee }
      - { name: avg_fee, type: avg, sql: '{fee}' }
      - { name: buyers, type: count_distinct, sql: buyer }
      - { name: paid, type: count, filters: [{ sql: "status = 'paid' OR status = 'sent'" }] }
      - { name: space, type: sum, sql: '{stores.safe_size}' }
      - { name: assumed_space, type: sum, sql: 'COALESCE({stores}.size, 5)' }
      - { name: at_sized, type: count, filters: [{ sql: 'NOT {stores.unsized}' }] }
      - { name: paid_rate, type: number, sql: '{paid} / {count}' }
      - { name: fee_per_order, type: number, sql: 'sum(fee) / count(*)' }
      - { name: order_value, type: number, sql: '{lines.revenue} / {count}' }
    segments:
      - { name: costly, sql: fee > 3 OR fee IS NULL }
  - name: lines
    sql_table: ${schema}.lines
    joins:
      - { name: orders, relationship: many_to_one, sql: '{CUBE}.order_id = {orders.id}' }
      - { name: products, relationship: many_to_one, sql: '{CUBE}.product_id = {products}.id' }
    dimensions:
      - { name: qty, sql: qty, type: number }
    measures:
      - { name: revenue, type: sum, sql: qty * price }
      - { name: cost, type: sum, sql: 'qty * {products}.price' }
      - { name: p90_price, type: number, sql: price, meta: { percentile: 0.9 } }
      - { name: net, type: number, sql: '{revenue} - {refunds.amount}' }
    segments:
      - { name: bulk, sql: qty > 2 }
  - name: products
    sql_table: ${schema}.products
    dimensions:
      - { name: category, sql: category, type: string }
      - name: tier
        type: string
        case: { when: [{ sql: price > 2, label: gold }], else: { label: bronze } }
    measures:
      - { name: top_price, type: max, sql: price }
  - name: refunds
    sql_table: ${schema}.refunds
    dimensions:
      - { name: reason, sql: reason, type: string }
    measures:
      - { name: amount, type: sum, sql: amount }
    joins:
      - { name: orders, relationship: many_to_one, sql: '{CUBE}.order_id = {orders}.id' }
`;

const maybe = (arbitrary) => fc.option(arbitrary, { freq: 6 });
const upTo = (max, min = 0) => maybe(fc.integer({ min, max }));
const oneOf = (...values) => maybe(fc.constantFrom(...values));
const moment = fc
  .tuple(
    fc.constantFrom('2024-02', '2024-12', '2025-01', '2025-02', '2025-03', '2025-05', '2026-01'),
    fc.constantFrom('01', '02', '08', '15', '28'),
    fc.constantFrom('00:00:00', '13:30:00', '23:59:59'),
  )
  .map(([month, day, time]) => `${month}-${day} ${time}`);

const TABLES = {
  regions: { rows: 4, columns: { name: ['text', oneOf('east', 'west', "o'hare")] } },
  stores: {
    rows: 9,
    columns: {
      region_id: ['int', upTo(5)],
      name: ['text', oneOf('a', 'b', 'c', '5%', 'x_y', 'b\\c')],
      size: ['int', upTo(9)],
    },
  },
  products: {
    rows: 6,
    columns: { category: ['text', oneOf('toys', 'tools', 'food')], price: ['int', upTo(4)] },
  },
  orders: {
    rows: 70,
    columns: {
      store_id: ['int', upTo(11, 3)],
      buyer: ['int', upTo(8)],
      status: ['text', oneOf('paid', 'sent', 'void')],
      fee: ['int', upTo(6)],
      placed_at: ['timestamp', maybe(moment)],
    },
  },
  lines: {
    rows: 120,
    columns: {
      order_id: ['int', upTo(75)],
      product_id: ['int', upTo(7, 1)],
      qty: ['int', upTo(4)],
      price: ['decimal(6, 1)', upTo(40).map((price) => price && price / 2)],
    },
  },
  refunds: {
    rows: 40,
    columns: {
      order_id: ['int', upTo(30)],
      reason: ['text', oneOf('late', 'broken')],
      amount: ['int', upTo(9, -2)],
    },
  },
};

export function shopData(seed: number) {
  const tables = Object.entries(TABLES).map(([table, { rows, columns }]) => {
    const fields = Object.entries(columns).map(([name, [, values]]) => [name, values]);
    const sample = fc.sample(fc.noBias(fc.record(Object.fromEntries(fields))), {
      seed,
      numRuns: rows,
    });
    return [table, sample.map((row, id) => ({ id, ...row }))];
  });
  return Object.fromEntries(tables);
}

export function shopSql(schema: string, data) {
  const value = (cell) =>
    typeof cell === 'string' ? `'${cell.replaceAll("'", "''")}'` : String(cell);
  const tables = Object.entries(TABLES).map(([table, { columns }]) => {
    const types = Object.entries(columns).map(([name, [type]]) => `${name} ${type}`);
    const rows = data[table].map((row) => `(${Object.values(row).map(value).join()})`);
    return `CREATE TABLE ${schema}.${table} (id int PRIMARY KEY, ${types.join()});
      INSERT INTO ${schema}.${table} VALUES ${rows.join()};`;
  });
  return `CREATE SCHEMA ${schema}; ${tables.join('\n')}`;
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadModel } from '../../../kernel-lib/src/semantic/index.js';
import { databaseFolder, hasSharedData, sharedData } from '../../support/benchmark-data.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { connect, duckDbFile, filesOf, metrics, namesWith, runOnce } from './projects.js';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');

async function imported(files) {
  const cwd = scratchFolder(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`dbt/${name}`, text])),
  );
  const db = [await duckDbFile(fixture('shop.sql'), cwd)];
  const answer = await runOnce({ cwd, db }, 'import', { paths: ['dbt'] });
  expect(answer.status, answer.text).toBe('answered');
  expect((await runOnce({ cwd }, 'validate')).rows).toEqual([]);
  return { cwd, answer, leftOut: Object.fromEntries(answer.rows), ask: await metrics(cwd) };
}

test('dbt metrics keep their meaning, or are listed with the reason', async () => {
  const { cwd, answer, ask, leftOut } = await imported({
    'models/shop.yml': fixture('dbt-measures.yml'),
    'profiles.yml': 'password: {{ env_var("X") }} {',
    'dbt_packages/other.yml': fixture('dbt-columns.yml'),
  });
  const expected = {
    revenue: 160,
    gift_revenue: 20,
    january: 10,
    german_basket: 15,
    foreign_share: 130 / 160,
    amount: 200,
    order_count: 4,
    large_orders: 3,
    middle: 30,
    p50_seen: 20,
  };
  for (const [name, value] of Object.entries(expected))
    expect(await ask(`orders.${name}`), name).toBe(value);
  expect(await ask('orders.gift_revenue', 'customers.country')).toEqual({ DE: 20, FR: 0, null: 0 });
  expect(leftOut).toEqual({
    'metric to_date': expect.stringContaining('cumulative'),
    'metric growth': expect.stringContaining('shifts revenue in time'),
    'metric twice': expect.stringContaining('needs the metric to_date'),
    'metric loop': expect.stringContaining('defined by itself'),
    'metric misspelt': expect.stringContaining('"filters"'),
    'metric regulars': expect.stringContaining('Metric('),
    'measure balance': expect.stringContaining('semi-additive'),
    'measure shipped': expect.stringContaining('dated by shipped_at'),
  });
  expect(answer.rows[0][2]).toMatch(/shop\.yml:\d+$/);
  const [customers, , orders] = (await loadModel(cwd)).cubes;
  expect(
    orders.measures
      .filter((m) => m.public)
      .map((m) => m.name)
      .sort(),
  ).toEqual(Object.keys(expected).sort());
  expect(namesWith(customers, 'personal')).toEqual(['email']);
});

test('reads the spec that puts semantics on models and columns', async () => {
  const { ask, leftOut } = await imported({ 'shop.yml': fixture('dbt-columns.yml') });
  expect(leftOut).toEqual({});
  expect([
    await ask('orders.basket'),
    await ask('orders.doubled'),
    await ask('orders.p25'),
  ]).toEqual([40, 320, 17.5]);
  expect((await ask('orders.revenue', 'customers.country')).DE).toBe(30);
});

test('reads a manifest, and finds its tables in this database', async () => {
  const paid = {
    where_filters: [{ where_sql_template: "{{ Dimension('order__status') }} = 'paid'" }],
  };
  const inline = {
    expr: 'amount',
    metric_aggregation_params: { semantic_model: 'orders', agg: 'average' },
  };
  const manifest = {
    nodes: {},
    semantic_models: {
      'semantic_model.shop.orders': {
        name: 'orders',
        node_relation: { alias: 'ORDERS', schema_name: 'prod', database: 'WAREHOUSE' },
        entities: [{ name: 'order', type: 'primary', expr: 'id' }],
        dimensions: [{ name: 'status', type: 'categorical', expr: null, type_params: null }],
        measures: [{ name: 'amount', agg: 'sum', expr: null, agg_params: null }],
      },
    },
    metrics: {
      'metric.shop.revenue': {
        name: 'revenue',
        fqn: ['shop'],
        type: 'simple',
        filter: paid,
        type_params: { measure: { name: 'amount', filter: null }, window: null },
      },
      'metric.shop.mean': { name: 'mean', type: 'simple', filter: null, type_params: inline },
    },
  };
  const { ask } = await imported({ 'manifest.json': JSON.stringify(manifest) });
  expect([await ask('orders.revenue'), await ask('orders.mean')]).toEqual([160, 50]);
});

test('reads Open Semantic Interchange', async () => {
  const sql = ([name, expression, dialect = 'ANSI_SQL']) => ({
    name,
    expression: { dialects: [{ dialect, expression }] },
  });
  const model = {
    name: 'shop',
    datasets: [
      {
        name: 'orders',
        source: 'warehouse.main.orders',
        primary_key: ['id'],
        fields: [
          ['amount', 'amount'],
          ['net', 'orders.amount - 5'],
        ].map(sql),
      },
      {
        name: 'customers',
        source: 'SELECT * FROM customers',
        primary_key: ['id'],
        fields: [
          ['country', 'country'],
          ['known', 'true'],
        ].map(sql),
      },
    ],
    relationships: [
      {
        name: 'buyer',
        from: 'orders',
        to: 'customers',
        from_columns: ['customer_id'],
        to_columns: ['id'],
      },
    ],
    metrics: [
      ['net', 'SUM(orders.net * 2)'],
      ['per_customer', 'SUM(amount) / COUNT(DISTINCT customers.id)'],
      ['mean', 'SUM(orders.amount) / COUNT(*)'],
      ['known', 'SUM(CASE WHEN customers.known THEN orders.amount END)'],
      ['paid', "COUNT(*) FILTER (WHERE orders.status = 'paid')"],
      ['middle', 'MEDIAN(orders.amount)'],
      ['rows', 'COUNT(*)'],
      ['running', 'SUM(orders.amount) OVER ()'],
      ['pasted', 'SUM(orders.amount) – 1'],
      ['foreign', 'SUM([Amount])', 'TABLEAU'],
    ].map(sql),
  };
  const { ask, leftOut } = await imported({
    'shop.yaml': JSON.stringify({ semantic_model: [model] }),
  });
  const expected = { net: 360, per_customer: 200 / 3, mean: 50, known: 70, paid: 3, middle: 30 };
  for (const [name, value] of Object.entries(expected))
    expect(await ask(`orders.${name}`), name).toBe(value);
  expect(Object.keys(leftOut)).toEqual([
    'metric rows',
    'metric running',
    'metric pasted',
    'metric foreign',
  ]);
});

test('never overwrites, and writes nothing from bad input', async () => {
  const { cwd } = await imported({ 'shop.yml': fixture('dbt-columns.yml') });
  const before = filesOf(cwd);
  expect((await runOnce({ cwd }, 'import', { paths: ['dbt'] })).text).toContain(
    'already defines customers, orders',
  );
  expect(filesOf(cwd)).toEqual(before);

  const other = scratchFolder({
    'a.yml': 'semantic_models:\n  - model: x\n',
    'b.json': '{',
    'c.yml': 'cubes: []',
  });
  const causes = {
    'a.yml': 'line 2: "name" is missing',
    'b.json': 'cannot be read as JSON',
    'c.yml': 'needs no import',
    d: 'no file or folder',
  };
  for (const [path, cause] of Object.entries(causes)) {
    expect((await runOnce({ cwd: other }, 'import', { paths: [path] })).text).toContain(cause);
  }
  expect(filesOf(other)).toEqual({});
});

const sample = (name) => join(sharedData, 'evals', 'semantic-models', name);

test.skipIf(!hasSharedData).each([
  ['dbt-metricflow-sample', 3],
  ['dbt-manifest', 1],
  ['osi', 5],
])('imports the %s sample', async (name, cubes) => {
  const cwd = scratchFolder();
  await runOnce({ cwd }, 'import', { paths: [sample(name)] });
  expect((await loadModel(cwd)).cubes).toHaveLength(cubes);
});

test.skipIf(!hasSharedData)("ACME's dbt metrics agree with SQL written without them", async () => {
  const [cwd, db] = [scratchFolder(), [databaseFolder('acme', 'acme_insurance')]];
  await runOnce({ cwd, db }, 'import', { paths: [sample('dbt-acme')] });
  const [ask, connection] = [await metrics(cwd), await connect({ db })];
  const { rows } = await connection.query(`
    SELECT company_claim_number, sum(claim_amount) FROM claim_amount JOIN claim USING (claim_identifier)
    WHERE claim_amount_identifier IN (FROM loss_payment UNION FROM loss_reserve) GROUP BY 1`);
  expect(rows).toHaveLength(2);
  expect(await ask('claim_amount.total_loss_amount', 'claim.company_claim_number')).toEqual(
    Object.fromEntries(rows),
  );
  const settled = await connection.query(
    'SELECT avg(claim_close_date::date - claim_open_date::date) FROM claim',
  );
  expect(await ask('claim.avg_time_to_settle_claim')).toBe(settled.rows[0][0]);
});

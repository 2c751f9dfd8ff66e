import { describe, expect, test } from 'vitest';
import {
  compile,
  cubeTable,
  definitionSql,
  dependenciesOf,
  describeQuery,
  inferredMeanings,
  findMember,
  joinPath,
  parseCubes,
} from '../../../kernel-lib/src/semantic/index.js';
import { calendar, catalogOf, of, retail, retailContext } from './catalog.js';

const modelOf = (...cubes) => parseCubes(JSON.stringify({ cubes }));

describe('definitionSql', () => {
  const catalog = catalogOf('postgres', {
    t: 'a, b, day, year, date date, time, end, Mixed, order, sum',
  });
  test.each([
    ['a / b', 'sum(t.a * 1.0 / NULLIF(t.b, 0))'],
    ['a / 2.0 + b/3', 'sum(t.a / 2.0 + t.b * 1.0 / 3)'],
    ['a / NULLIF(b, 0)', 'sum(t.a * 1.0 / NULLIF(t.b, 0))'],
    ['a / -(b / a)::int * 2', 'sum(t.a * 1.0 / NULLIF(-(t.b * 1.0 / NULLIF(t.a, 0))::int, 0) * 2)'],
    [
      '1 / CASE WHEN a > 0 THEN "end" END',
      'sum(1 * 1.0 / NULLIF(CASE WHEN t.a > 0 THEN t."end" END, 0))',
    ],
    ["length('a / {b}') -- a\n + b", "sum(length('a / {b}') + t.b)"],
    [
      "extract(year from date + INTERVAL '1' day) + year",
      "sum(extract(year from t.date + INTERVAL '1' day) + t.year)",
    ],
    ["date::date - DATE '2026-01-01'", "sum(t.date::date - DATE '2026-01-01')"],
    ['mixed + {CUBE}.order + t.sum', 'sum(t."Mixed" + t."order" + t.sum)'],
    ['{both} * ${CUBE.both}', 'sum((t.a + t.b) * (t.a + t.b))'],
    [
      'a + (SELECT max(b) FROM u WHERE a = {CUBE}.a)',
      'sum(t.a + (SELECT max(b) FROM u WHERE a = t.a))',
    ],
  ])('%s', async (sql, expected) => {
    const dimensions = [{ name: 'both', type: 'number', sql: 'a + b' }];
    const model = await modelOf({
      name: 't',
      sql_table: 't',
      dimensions,
      measures: [{ name: 'm', type: 'sum', sql }],
    });
    expect(definitionSql(findMember(model, 't.m'), { model, catalog })).toBe(expected);
  });

  test('spells out a formula', () => {
    expect(definitionSql(findMember(retail, 'orders.cancellation_rate'), retailContext())).toBe(
      "count(*) FILTER (WHERE orders.status = 'cancelled') / NULLIF(count(*), 0)",
    );
  });
});

test('dependencies are transitive', () => {
  const found = dependenciesOf(findMember(retail, 'order_lines.gross_margin'), retail);
  expect(found.map(({ name }) => name)).toEqual([
    'gross_profit',
    'revenue',
    'cost_of_goods',
    'unit_cost',
  ]);
});

test.each([
  ['t', 'main.t'],
  ['other.T', 'other.t'],
  ['shop.other.t', 'other.t'],
  ['elsewhere.other.t', undefined],
  ['"Big"', 'main.Big'],
  ['BIG', 'main.big'],
  ['hidden', undefined],
])('the table %s is %s', (table, expected) => {
  const catalog = catalogOf('postgres', {
    'other.t': 'a',
    t: 'a',
    Big: 'a',
    big: 'a',
    'other.hidden': 'a',
  });
  const found = cubeTable({ from: { table } }, catalog);
  expect(found && `${found.schema}.${found.name}`).toBe(expected);
});

describe('join paths', () => {
  const cube = (name, ...parents) => ({
    name,
    sql_table: name,
    dimensions: [{ name: 'id', sql: 'id', type: 'number' }],
    joins: parents.map((parent, index) => ({
      name: parent,
      relationship: 'many_to_one',
      sql: `{CUBE}.key${index} = {${parent}}.id`,
    })),
  });

  test('are walked in either direction', () => {
    const { steps, ambiguous } = joinPath(retail, 'customers', 'products');
    expect(ambiguous).toBe(false);
    expect(steps.map(({ to, relationship }) => `${relationship} ${to}`)).toEqual([
      'one_to_many orders',
      'one_to_many order_lines',
      'many_to_one products',
    ]);
  });

  test.each([
    ['two joins to one cube', [cube('a', 'z', 'z'), cube('z')], /more than one way/],
    [
      'two equally short routes',
      [cube('a', 'b', 'c'), cube('b', 'z'), cube('c', 'z'), cube('z')],
      /more than one way/,
    ],
    ['a different join each way', [cube('a', 'z'), cube('z', 'a')], /more than one way/],
    ['no route', [cube('a'), cube('z')], /No join leads/],
  ])('%s is refused', async (_, cubes, message) => {
    const catalog = catalogOf('duckdb', { a: 'id', b: 'id', c: 'id', z: 'id' });
    const context = { model: await modelOf(...cubes), catalog, calendar };
    expect(compile({ measures: of('a'), dimensions: of('z.id') }, context).problem.cause).toMatch(
      message,
    );
  });

  test("a dimension reaches another cube from its own, not by the measure's shorter way", async () => {
    const home = {
      ...cube('b', 'z'),
      dimensions: [{ name: 'home', sql: '{z.id}', type: 'number' }],
    };
    const catalog = catalogOf('duckdb', { a: 'id', b: 'id', z: 'id' });
    const context = {
      model: await modelOf(cube('a', 'b', 'z'), home, cube('z')),
      catalog,
      calendar,
    };
    expect(compile({ measures: of('a'), dimensions: of('b.home') }, context).sql).toContain(
      'JOIN z ON b.key0',
    );
    expect(compile({ measures: of('a'), dimensions: of('b.home', 'z.id') }, context).compiled).toBe(
      false,
    );
  });
});

describe('describeQuery', () => {
  test('gives each part, with inclusive dates', () => {
    const query = {
      measures: of('orders.order_count'),
      dimensions: [{ member: 'orders.order_date', grain: 'week' }, ...of('stores.store_name')],
      filters: [
        { member: 'products.category', operator: 'not_in', values: ['Toys', 'Home'] },
        { member: 'orders.order_count', operator: 'gte', values: [5] },
      ],
      periods: [{ member: 'orders.order_date', from: '2024-02-01', before: '2024-03-01' }],
      order: [{ by: { member: 'products.list_price', aggregate: 'avg' }, descending: true }],
      limit: { count: 3, per: ['stores.store_name'] },
    };
    expect(describeQuery(query, retail).map(({ label, value }) => `${label}: ${value}`)).toEqual([
      'Metric: Orders',
      'By: Order date by week; Store',
      'Filter: Category is not Toys or Home, in any of the related products; Orders is at least 5',
      'Period: 2024-02-01 to 2024-02-29 (Order date)',
      'Order: Average list price, descending',
      'Limit: First 3 for each Store',
    ]);
  });

  test('lists what was inferred apart from the reading', async () => {
    const model = await modelOf({
      name: 'flights',
      sql_table: 'f',
      dimensions: [{ name: 'dep_delay', sql: 'd', type: 'number', meta: { inferred: true } }],
    });
    const measures = [{ member: 'flights.dep_delay', aggregate: 'avg' }, ...of('flights')];
    expect(describeQuery({ measures, dimensions: [] }, model)).toEqual([
      { label: 'Metric', value: 'Average dep delay; Number of flights' },
    ]);
    expect(inferredMeanings({ measures, dimensions: [] }, model)).toEqual(['Dep delay']);
  });
});

import { describe, expect, test } from 'vitest';
import { expressionsOf, selectsOf } from '../../../kernel-lib/src/guard/index.js';
import { DIALECTS, useGuard, VERSION_SCOPE } from './sample-catalog.js';

const { admitted } = useGuard();

/** A column is `source.name@table.column`. */
function show(expression) {
  const { kind, name, value, type, source, origin, args, aggregate, window } = expression;
  if (kind === 'star') return '*';
  if (kind === 'subquery') return 'subquery';
  if (kind === 'literal') return type === 'text' ? `'${value}'` : value;
  if (kind === 'column') {
    return `${source?.alias}.${name}${origin ? `@${origin.table.name}.${origin.column.name}` : ''}`;
  }
  const filter = aggregate?.filter ? ` if ${show(aggregate.filter)}` : '';
  const over = window
    ? ` over ${window.partitionBy.map(show)}/${window.orderBy.map(showOrder)}`
    : '';
  return `${name}(${aggregate?.distinct ? 'distinct ' : ''}${args.map(show).join(' ')})${filter}${over}`;
}

const showOrder = ({ by, descending }) => show(by) + (descending ? ' desc' : '');
const outlineOf = async (dialect, sql, parameters = []) =>
  (await admitted(dialect, sql, { scope: VERSION_SCOPE, parameters })).outline();

describe.each(DIALECTS)('%s', (dialect) => {
  test.each([
    ['count(*)', 'count(*)'],
    ['count(DISTINCT id) FILTER (WHERE id != -1.5)', 'count(distinct id) if <>(id -1.5)'],
    ['id NOT IN (0, 2)', 'not(in(id 0 2))'],
    ['id NOT BETWEEN 1 AND 2', 'not(between(id 1 2))'],
    ["id NOT LIKE 'a%' OR id ILIKE ''", "or(not(like(id 'a%')) ilike(id ''))"],
    ['id IS NOT NULL AND FALSE', 'and(not(is null(id)) false)'],
    ['id IS NOT DISTINCT FROM 1', 'not(is distinct from(id 1))'],
    ["DATE '2026-01-01' - INTERVAL '3' DAY", "-('2026-01-01' interval(3 'day'))"],
    ["INTERVAL '2 months'", "interval(2 'month')"],
    ['EXTRACT(YEAR FROM id)', "extract('year' id)"],
    ['CASE id WHEN 1 THEN 2 ELSE id::text END', 'case(=(id 1) 2 cast(id))'],
    ['coalesce(id, NULL) || current_date', '||(coalesce(id null) current_date())'],
    ['id NOT IN (SELECT 1)', 'not(in(id subquery))'],
    ['NOT EXISTS (SELECT 1)', 'not(exists(subquery))'],
    ['sum(id) FILTER (WHERE TRUE) OVER w', 'sum(id) if true over id/id desc'],
  ])('%s', async (sql, expected) => {
    const window = 'WINDOW w AS (PARTITION BY id ORDER BY id DESC)';
    const { items } = await outlineOf(dialect, `SELECT ${sql} FROM users ${window}`);
    expect(show(items[0].value).replaceAll('users.id@users.id', 'id')).toBe(expected);
  });

  test('resolves each clause, as written before any rewrite', async () => {
    const outline = await outlineOf(
      dialect,
      `SELECT DISTINCT country AS place, sum(amount) AS amount
       FROM events e LEFT JOIN users u USING (id), recent r
       WHERE name = $1 GROUP BY place, 1 HAVING sum(amount) > 0 ORDER BY amount DESC, 1
       LIMIT 5000 OFFSET 2`,
      ['Ada'],
    );
    const [country, sum] = ['u.country@users.country', 'sum(e.amount@events.amount)'];
    expect(outline).toMatchObject({ distinct: true, limit: 5000, offset: 2 });
    expect(outline.sources.map(({ join }) => join)).toEqual(['first', 'outer', 'cross']);
    expect(outline.joinConditions.map(show)).toEqual(['=(e.id@events.id u.id@users.id)']);
    expect(show(outline.where)).toBe("=(u.name@users.name 'Ada')");
    expect(outline.groupBy.map(show)).toEqual([country, country]);
    expect(show(outline.having)).toBe(`>(${sum} 0)`);
    expect(outline.orderBy.map(showOrder)).toEqual([`${sum} desc`, country]);
    expect(outline.items[0].value.source).toBe(outline.sources[1]);
  });

  test('follows a column through CTEs, stars and renames, but not through a change', async () => {
    const outline = await outlineOf(
      dialect,
      `WITH a (n) AS (SELECT name, id + 1 AS id FROM users)
       SELECT m, id FROM (SELECT * FROM a) b (m)`,
    );
    expect(outline.items.map(({ value }) => show(value))).toEqual(['b.m@users.name', 'b.id']);
    expect(outline.sources[0].query.sources[0].query).toBe(outline.ctes[0]);
  });

  test('resolves a correlated column to the outer source', async () => {
    const sql = 'SELECT (SELECT 1 FROM events WHERE id = u.id AND country = 1) FROM users u';
    const outline = await outlineOf(dialect, sql);
    const columns = expressionsOf(selectsOf(outline)[1].where).filter((it) => it.kind === 'column');
    expect(columns.map(show)).toEqual([
      'events.id@events.id',
      'u.id@users.id',
      'u.country@users.country',
    ]);
    expect(columns[2].source).toBe(outline.sources[0]);
    expect(expressionsOf(outline.items[0].value)).toHaveLength(1);
  });

  test('lists each select once, recursive ones too', async () => {
    const outline = await outlineOf(
      dialect,
      `WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r)
       SELECT 2 FROM r, r s UNION SELECT 3 UNION SELECT (SELECT 4)`,
    );
    expect(outline.parts).toHaveLength(3);
    const firstItems = selectsOf(outline).map(({ items }) => show(items[0].value));
    expect(firstItems.sort()).toEqual(['+(r.n 1)', '1', '2', '3', '4', 'subquery']);
  });
});

test("reads DuckDB's ALL, QUALIFY and method calls", async () => {
  const outline = await outlineOf(
    'duckdb',
    'FROM users SELECT Name.upper(), count() AS n GROUP BY ALL QUALIFY n > 1 ORDER BY ALL',
  );
  expect(outline.groupBy.map(show)).toEqual(['upper(users.name@users.name)']);
  expect(outline.orderBy.map(showOrder)).toEqual(['upper(users.name@users.name)', 'count(*)']);
  expect(show(outline.having)).toBe('>(count(*) 1)');
});

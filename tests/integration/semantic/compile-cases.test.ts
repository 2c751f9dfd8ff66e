import { expect, test } from 'vitest';
import { parseCubes } from '../../../kernel-lib/src/semantic/index.js';
import { fromSql, onEachEngine } from './engines.js';

const script = `
CREATE TABLE "Teams" (id int, name text, "order" int);
INSERT INTO "Teams" VALUES (1, 'red', 3), (2, 'blue', 1), (3, 'idle', 2), (4, 'red', 4);
CREATE TYPE mood AS ENUM ('calm', 'wild');
CREATE TABLE totals (
  id int, team_id int, amount decimal(6, 2), seen timestamptz, note text, level text, mood mood, won boolean
);
INSERT INTO totals VALUES
  (1, 1, 0.01, '2026-03-01 04:30:00+00', 'it''s', '9', 'calm', true),
  (2, 1, 0.02, '2026-03-01 05:30:00+00', 'two
lines', '10', 'wild', false),
  (3, 2, 5.00, '2026-03-08 07:30:00+00', 'a\\', '100', 'wild', true),
  (4, 4, 7.00, '2026-03-09 03:59:59+00', NULL, NULL, NULL, true),
  (5, NULL, 1.00, '2026-03-09 04:00:00+00', NULL, NULL, NULL, NULL),
  (6, 9, 2.00, NULL, NULL, NULL, NULL, NULL),
  (7, 9, 3.00, NULL, NULL, NULL, NULL, NULL);`;

const model = await parseCubes(`
cubes:
  - name: teams
    sql_table: '"Teams"'
    dimensions:
      - { name: id, sql: id, type: number, primary_key: true }
      - { name: name, sql: name, type: string }
      - { name: order, sql: '{CUBE}."order"', type: number }
      - { name: kind, sql: "'team'", type: string }
      - { name: games, sql: '(SELECT count(*) FROM totals WHERE team_id = {CUBE}.id)', type: number }
  - name: games
    sql_table: totals
    joins:
      - { name: teams, relationship: many_to_one, sql: 'team_id = {teams.id}' }
    dimensions:
      - { name: team_id, sql: team_id, type: number }
      - { name: stake, sql: amount, type: number }
      - { name: id, sql: 0 - id, type: number }
      - { name: number, sql: id, type: number }
      - { name: seen, sql: seen, type: time }
      - { name: note, sql: note, type: string }
      - { name: level, sql: level, type: number }
      - { name: mood, sql: mood, type: string }
      - { name: won, sql: won, type: boolean }
    measures:
      - { name: amount, type: sum, sql: amount }
      - { name: spread, type: number, sql: 'round(stddev_pop(team_id), 1)' }
      - { name: wild_mean, type: number, sql: '{amount} / count(*)', filters: [{ sql: "mood = 'wild'" }] }
      - { name: last_seen, type: max, sql: seen }
      - { name: longest_run, type: number, meta: { reference_sql: 'SELECT max(id) - 5 AS longest_run FROM totals;' } }
`);

const of = (...members) => members.map((member) => ({ member }));
const games = { member: 'games', aggregate: 'count' };
const where = (member, operator, ...values) => ({ filters: [{ member, operator, values }] });
const by = (quantity, descending, count) => ({
  order: [{ by: quantity, descending }],
  ...(count && { limit: { count } }),
});
const teams = { measures: [], dimensions: of('teams.name'), rowsOf: 'teams' };
const aggregate = (member, aggregate) => ({ measures: [{ member, aggregate }] });
const daily = [{ member: 'games.seen', grain: 'day' }];

onEachEngine(fromSql(script, 'America/New_York'), ({ run }) => {
  test.each([
    [
      "days are the project's",
      { dimensions: daily },
      [
        ['2026-02-28', 1],
        ['2026-03-01', 1],
        ['2026-03-08', 2],
        ['2026-03-09', 1],
        [null, 2],
      ],
    ],
    ['a date is its whole day', where('games.seen', 'in', '2026-03-08'), [[2]]],
    ['several dates', where('games.seen', 'in', '2026-03-08', '2026-02-28'), [[3]]],
    ['through a date', where('games.seen', 'lte', '2026-03-08'), [[4]]],
    ['a local time', where('games.seen', 'lt', '2026-03-01T00:00'), [[1]]],
    ['a time with its zone', where('games.seen', 'lt', '2026-03-01T06:00Z'), [[2]]],
    [
      'a measure that is a time',
      { ...teams, ...where('games.last_seen', 'lte', '2026-03-01') },
      [['red']],
    ],
    ['quotes and backslashes', where('games.note', 'in', "it's", 'a\\', "'; --"), [[2]]],
    [
      'a line break inside a CTE',
      {
        ...where('games.note', 'in', 'two\nlines'),
        dimensions: of('games.mood'),
        limit: { count: 1, per: ['games.mood'] },
      },
      [['wild', 1]],
    ],
    ['part of an enum', where('games.mood', 'starts_with', 'W'), [[2]]],
    ['numbers stored as text', aggregate('games.level', 'max'), [[100]]],
    ['the mean of a flag', aggregate('games.won', 'avg'), [[0.75]]],
    [
      'a median between two decimals',
      { ...aggregate('games.stake', 'percentile'), ...where('games.stake', 'lt', 1) },
      [[0.015]],
    ],
    ['an aggregate that only the engine knows', { measures: of('games.spread') }, [[3.4]]],
    ['a filter on a formula', { measures: of('games.wild_mean') }, [[2.51]]],
    ['a constant key', { measures: of('teams'), dimensions: of('teams.kind') }, [['team', 4]]],
    ['a correlated subquery', aggregate('teams.games', 'max'), [[2]]],
    ['reference SQL', { measures: of('games.longest_run') }, [[2]]],
    [
      'rows that look alike',
      { ...teams, ...by({ member: 'teams.order' }, false) },
      [['blue'], ['idle'], ['red'], ['red']],
    ],
    [
      'distinct values by a hidden key',
      { ...teams, rowsOf: undefined, ...by({ member: 'teams.order' }, true) },
      [['red'], ['idle'], ['blue']],
    ],
    [
      'a sort column that shares a shown name',
      {
        measures: [],
        dimensions: of('games.id'),
        rowsOf: 'games',
        ...by({ member: 'games.number' }, true, 1),
      },
      [[-7]],
    ],
    [
      'an aggregate of a column that shares a shown name',
      {
        measures: of('games.amount'),
        dimensions: of('games.team_id'),
        ...where('games.amount', 'between', 1, 5),
        ...by({ member: 'games.stake', aggregate: 'min' }, true),
      },
      [
        [2, 5],
        [9, 5],
        [null, 1],
      ],
    ],
    [
      'rows by their children, each once',
      { ...teams, ...where('games.stake', 'not_in', 5), ...by({ member: 'teams.order' }, false) },
      [['idle'], ['red'], ['red']],
    ],
    ['the most, which is never the orphans', { ...teams, ...by(games, true, 1) }, [['red']]],
    ['the fewest, which may be none', { ...teams, ...by(games, false, 1) }, [['idle']]],
    [
      'the fewest among those named',
      { ...teams, ...where('games.team_id', 'in', 1, 2), ...by(games, false, 1) },
      [['blue']],
    ],
    [
      'those with none',
      { ...teams, filters: [{ ...games, operator: 'in', values: [0] }] },
      [['idle']],
    ],
    [
      'groups kept apart by a hidden key',
      { dimensions: of('teams.name'), keys: ['teams.id'] },
      [
        [null, 3],
        ['red', 2],
        ['blue', 1],
        ['red', 1],
      ],
    ],
    [
      'a share is taken before groups are filtered',
      {
        dimensions: of('teams.name'),
        filters: [{ ...games, operator: 'in', values: [1] }],
        calculations: [{ kind: 'share', measure: 0 }],
      },
      [['blue', 1, 0.142857]],
    ],
    [
      'history before a date filter, with several calculations',
      {
        dimensions: daily,
        ...where('games.seen', 'gte', '2026-03-08'),
        calculations: [
          { kind: 'previous', offset: 'week' },
          { kind: 'previous', offset: 'day' },
          { kind: 'rolling', periods: 8 },
          { kind: 'running' },
        ].map((one) => ({ ...one, measure: 0 })),
      },
      [
        ['2026-03-08', 2, 1, 1, 1, null, null, null, 3, 2],
        ['2026-03-09', 1, null, null, null, 2, -1, -0.5, 3, 3],
      ],
    ],
  ])('%s', async (_, query, rows) => {
    const result = await run(model, { measures: [games], dimensions: [], ...query });
    expect(result.rows ?? result.problem, result.sql).toEqual(rows);
  });

  test('hours are compared across the change of clocks', async () => {
    const { rows } = await run(model, {
      measures: [games],
      dimensions: [{ member: 'games.seen', grain: 'hour' }],
      periods: [{ member: 'games.seen', from: '2026-03-09' }],
      calculations: [{ kind: 'previous', offset: 'hour', measure: 0 }],
    });
    expect(rows).toEqual([[expect.stringMatching(/^2026-03-09T00:00/), 1, 1, 0, 0]]);
  });

  test.each([
    [{ measures: of('games.longest_run'), dimensions: of('games.mood') }, /runs only as it is/],
    [
      { measures: of('games.longest_run'), ...where('games.won', 'in', true) },
      /runs only as it is/,
    ],
    [{ measures: of('games.longest_run', 'games.amount') }, /runs only as it is/],
  ])('refuses %j', async (query, message) => {
    expect((await run(model, { dimensions: [], ...query })).problem.cause).toMatch(message);
  });
});

import { expect, it } from 'vitest';
import { RUNNING_CLUB } from '../../support/running-club.js';
import { openTeam } from './team.js';

const FILES = {
  'policies.yaml': `version: 1
roles:
  coach:
    operations: [query]
    tables: all
    rows: { clubs: all, races: all, entries: all, runners: all, shoes: { brand: { attribute: brand } } }
  clerk: { operations: [query], tables: all, masks: { runners.country: email } }
  viewer:
    operations: [query]
    tables: all
    aggregates: { by: [runners.country, runners.runner_id, entries.status], grain: week, smallestGroup: 3 }
users:
  cora: { role: coach, attributes: { brand: Grip } }
  cleo: { role: clerk }
  vera: { role: viewer }`,
};

it("keeps inner queries, parts and alternatives within a role's limits", async () => {
  const team = await openTeam(FILES, { sql: RUNNING_CLUB });
  const [cora, cleo, vera] = ['cora', 'cleo', 'vera'].map((user) => team.as(user).ask);

  // Of all shoes two runners have a second pair, and the average price is under 140.
  expect((await cora('how many runners have more than 1 shoe')).rows).toEqual([[0]]);
  expect((await cora('how many shoes have an above average price')).rows).toEqual([[1]]);

  for (const question of [
    "what share of runners have country 'Kenya'",
    "how many runners are older than 50 or have country 'Peru'",
  ])
    expect(await cleo(question), question).toMatchObject({ code: 'not-permitted', rows: [] });

  expect((await vera('what share of entries were finished')).rows).toEqual([[6 / 9]]);
  for (const question of [
    'what share of entries were withdrawn',
    'how many runners have more than 2 entries',
    'what share of runners are older than 30',
  ])
    expect((await vera(question)).rows, question).toEqual([]);
});

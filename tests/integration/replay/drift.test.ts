import { expect, test } from 'vitest';
import { MODEL, notes, useSharedShop } from './shop.js';

const sharedShop = useSharedShop();

const APRIL = { today: '2026-04-25' };
const AS_PINNED = { asPinned: true };
const [PARENT, BEFORE] = ['revenue last month', 'what about the month before?'];
const SUM = 'SELECT sum(amount) FROM orders WHERE';
const DOUBLED = MODEL.replace('sum, sql: amount', 'sum, sql: amount * 2');

async function pinned(...questions) {
  const project = sharedShop();
  const { ask } = project.open();
  for (const question of questions) await ask(question);
  return project;
}

test('a follow-up continues from a parent that ran as pinned', async () => {
  const { ask } = (await pinned(PARENT, BEFORE)).open(APRIL);
  await ask(PARENT, AS_PINNED);
  const before = await ask(BEFORE);
  expect([before.rows, notes(before)]).toEqual([[[2]], expect.stringContaining('of 2026-03-15,')]);
  expect((await ask('and in the West?')).rows).toEqual([[2]]);
  expect((await ask('what about this month?')).rows).toEqual([[32]]);
});

test('a follow-up that is pinned after such a parent replays after either', async () => {
  const { open, read } = await pinned(PARENT);
  for (const [input, revenue] of [
    [AS_PINNED, 4],
    [{}, 32],
    [AS_PINNED, 4],
  ]) {
    const { ask } = open(APRIL);
    await ask(PARENT, input);
    expect((await ask('and in the West?')).rows).toEqual([[revenue]]);
  }
  expect(read()).not.toContain(APRIL.today);
});

test('--as-pinned on a follow-up alone does not part it from its parent', async () => {
  const { ask } = (await pinned(PARENT, BEFORE)).open(APRIL);
  await ask(PARENT);
  const before = await ask(BEFORE, AS_PINNED);
  expect([before.rows, notes(before)]).toEqual([[[12]], expect.stringContaining(APRIL.today)]);
});

test("a replayed month with no year stays in its parent's year", async () => {
  const { ask } = (await pinned('revenue in 2025', 'only March')).open(APRIL);
  await ask('revenue in 2025');
  expect((await ask('only March')).rows).toEqual([[1]]);
});

test('a pinned follow-up fails once its parent is for another period', async () => {
  const { open, openWithModel, write } = sharedShop();
  const { ask } = await openWithModel(
    () => `${SUM} region = 'West' AND day >= '2026-02-01' AND day < '2026-03-01'`,
  );
  async function followUp(period) {
    write('verified.yaml', '');
    const author = open({ notebookFolder: undefined });
    await author.ask(`revenue ${period}`);
    await author.session.run('verify', { question: 'the pack' });
    await ask('the pack');
    return ask('and in the West?', { generate: true });
  }
  expect((await followUp('last month')).rows).toEqual([[4]]);
  expect((await followUp('last year')).text).toMatch(/another period now.*--fresh/);
});

test('a query is not replaced by one that its other wordings contradict', async () => {
  const { ask, session } = sharedShop().open();
  await ask(PARENT);
  await session.run('verify', { question: 'the pack' });
  await ask('revenue last year');
  expect((await session.run('verify', { question: 'the pack' })).text).toContain('another period');
  expect((await ask('the pack')).rows).toEqual([[12]]);
});

test('an answer that ran as pinned can be verified', async () => {
  const { ask, session } = (await pinned(PARENT)).open(APRIL);
  await ask(PARENT, AS_PINNED);
  await session.run('verify', { also: 'the pack' });
  expect(await ask('the pack')).toMatchObject({ trust: 'curated', rows: [[48]] });
});

test('only what is certainly a date is moved', async () => {
  const { open } = sharedShop();
  const { session } = open({ today: '2025-06-01' });
  const { ask } = open({ notebookFolder: undefined });
  const verify = (sql) => session.run('verify', { sql, question: 'takings this year' });
  const days = "day >= '2025-01-01' AND day < '2026-01-01'";
  for (const sql of [
    `${SUM} year(day) = 2025 AND id % 10000 <> 2025`,
    `${SUM} year(day) = 2025 AND year(day) + id <> 2025`,
    `${SUM} year(day) = 2025 AND region <> '2025'`,
    `${SUM} year(day) = 2025 AND region NOT LIKE '2025%'`,
    `${SUM} year(day) = 2025 LIMIT 2025`,
    `${SUM} amount < 2025`,
    `${SUM} ${days} AND region <> '2025-01-01'`,
    `${SUM} ${days} AND id NOT IN (SELECT * FROM (VALUES (2025)))`,
    'SELECT sum(amount) / 2025 FROM orders WHERE year(day) = 2025',
    'SELECT year(day) = 2025, sum(amount) FROM orders GROUP BY 1 ORDER BY 1 LIMIT 2025',
  ])
    expect.soft((await verify(sql)).text, sql).toContain('cannot be moved');
  for (const sql of [
    `${SUM} year(day) = 2025`,
    `${SUM} 2025 = extract(year FROM day)`,
    `${SUM} strftime(day, '%Y') IN ('2025')`,
    `${SUM} day::text LIKE '2025-%'`,
    `${SUM} ${days}`,
    `${SUM} day BETWEEN DATE '2025-01-01' AND TIMESTAMP '2025-12-31 23:59:59'`,
    'WITH t AS (SELECT year(day) AS y, amount FROM orders) SELECT sum(amount) FROM t WHERE y = 2025',
    'SELECT sum(amount) FILTER (WHERE year(day) = 2025) FROM orders',
  ]) {
    expect.soft((await verify(sql)).status, sql).toBe('answered');
    expect.soft((await ask('takings this year')).rows, sql).toEqual([[126]]);
  }
});

test('a changed definition ends an anchor number on every route, until it is verified again', async () => {
  const { open, write } = sharedShop();
  const first = open();
  await first.ask(PARENT);
  await first.session.run('verify', { also: 'the pack' });
  write('model/orders.yaml', DOUBLED);
  const { ask, session } = open(APRIL);
  const outside = open({ ...APRIL, notebookFolder: undefined });
  const routes = [
    () => ask(PARENT),
    () => ask(PARENT, AS_PINNED),
    () => ask(PARENT, { fresh: true }),
    () => outside.ask('sales in the previous month'),
    () => ask('the pack'),
  ];
  for (const route of routes) {
    const answer = await route();
    expect(answer.trust).toBe('compiled');
    expect(notes(answer)).toContain('was verified: the definition of orders.revenue.');
  }
  expect((await outside.session.run('validate', {})).rows[0][2]).toContain('verify it again');
  expect((await session.run('verify', {})).text).toContain('Verified again');
  for (const route of routes)
    expect(await route()).toMatchObject({ trust: 'curated', rows: [[96]] });
});

test('verified SQL rests on the definitions that its question names, and on no others', async () => {
  const { open, write } = sharedShop();
  const { ask, session } = open({ notebookFolder: undefined });
  await session.run('verify', {
    sql: `${SUM} id < 3`,
    question: 'early revenue',
    also: 'the pack',
  });
  write('model/orders.yaml', MODEL.replace('amount > 10', 'amount > 200'));
  expect((await ask('the pack')).trust).toBe('curated');
  write('model/orders.yaml', DOUBLED);
  expect(await ask('the pack')).toMatchObject({ trust: 'generated', rows: [[3]] });
  await session.run('verify', {});
  expect((await ask('early revenue')).trust).toBe('curated');
});

test('an answer from before a change of definition is not verified', async () => {
  const { open, read, write } = sharedShop();
  const { ask, session } = open();
  await ask('revenue');
  write('model/orders.yaml', DOUBLED);
  expect((await session.run('verify', {})).text).toContain('other definitions');
  expect(read('verified.yaml')).toBeUndefined();
});

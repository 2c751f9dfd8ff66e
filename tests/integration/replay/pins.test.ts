import { chmodSync, cpSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { MODEL, notes, ORDERS, shop, useSharedShop } from './shop.js';

const sharedShop = useSharedShop();

const APRIL = { today: '2026-04-25' };
const GENERATE = { generate: true };
const FEBRUARY =
  "SELECT sum(amount) AS revenue FROM orders WHERE day >= '2026-02-01' AND day < '2026-03-01'";

test('a plan is pinned once, and replays with its dates moved or as of its day', async () => {
  const { open, read, path } = shop();
  const first = await open().ask('revenue last month');
  expect(first.rows).toEqual([[12]]);
  const [text, { mtimeMs }] = [read(), statSync(path('askbook.pins.yaml'))];
  expect(text).toContain('- { member: orders.revenue }');

  const moved = await open(APRIL).ask('revenue  last month');
  expect(moved).toMatchObject({ rows: [[48]], trust: 'compiled', model: null });
  expect(moved.notices).toEqual(['Replayed from its pin of 2026-03-15.']);
  const then = await open(APRIL).ask('revenue last month', { asPinned: true });
  expect(then).toMatchObject({ rows: [[12]], reading: first.reading, sql: first.sql });
  const reviewer = open({ ...APRIL, env: { ASKBOOK_AS_PINNED: '1' } });
  expect((await reviewer.ask('revenue last month')).rows).toEqual([[12]]);
  await open().ask('revenue last month', { fresh: true });
  expect([read(), statSync(path('askbook.pins.yaml')).mtimeMs]).toEqual([text, mtimeMs]);
});

test("a model's SQL replays with no model, and --fresh asks again", async () => {
  const { open, openWithModel, read } = sharedShop();
  const { ask, model } = await openWithModel([
    FEBRUARY,
    FEBRUARY.replace('AS revenue', 'AS again'),
  ]);
  expect((await ask('revenue last month', GENERATE)).rows).toEqual([[12]]);
  expect((await ask('revenue last month', GENERATE)).model).toBeNull();
  expect(model.requests).toHaveLength(1);
  const later = await open(APRIL).ask('revenue last month', GENERATE);
  expect(later).toMatchObject({ rows: [[48]], trust: 'generated' });
  expect(later.reading).toContainEqual({
    label: 'Period',
    value: expect.stringContaining('03-01'),
  });
  await ask('revenue last month', { ...GENERATE, fresh: true });
  expect(read().match(/AS \w+/g)).toEqual(['AS again']);
});

test('SQL whose dates cannot be moved runs on its own dates only', async () => {
  const { open, openWithModel } = sharedShop();
  const sql = 'SELECT sum(amount) FROM orders WHERE year(day) = 2026 AND month(day) = 2';
  const first = await (await openWithModel(() => sql)).ask('revenue last month', GENERATE);
  expect(notes(first)).toContain('A rerun will then need --fresh');
  const ask = (options, input = {}) =>
    open(options).ask('revenue last month', { ...GENERATE, ...input });
  expect((await ask({ today: '2026-03-30' })).rows).toEqual([[12]]);
  expect(await ask(APRIL)).toMatchObject({
    status: 'failed',
    rows: [],
    text: expect.stringMatching(/cannot be moved.*--fresh.*--as-pinned/),
  });
  expect((await ask(APRIL, { asPinned: true })).rows).toEqual([[12]]);
});

test('SQL that reads the clock honours the day, or says that it does not', async () => {
  const { open } = sharedShop({
    'verified.yaml': `verified:
  - { question: takings yesterday, day: 2020-01-02, sql: 'SELECT sum(amount) FROM orders WHERE day = current_date - 1' }
  - { question: takings till this instant, day: 2020-01-02, sql: 'SELECT sum(amount) FROM orders WHERE day < now()' }`,
  });
  const { ask } = open({ today: '2026-03-02' });
  expect((await ask('takings yesterday')).rows).toEqual([[16]]);
  expect(notes(await ask('takings till this instant'))).toContain('not from 2026-03-02');
});

test('a period with no year stays anchored to the data', async () => {
  const { open } = sharedShop();
  expect((await open({ today: '2030-06-01' }).ask('revenue in March')).rows).toEqual([[48]]);
  expect((await open({ today: '2032-06-01' }).ask('revenue in March')).rows).toEqual([[48]]);
  expect((await open({ today: '2025-06-01' }).ask('revenue in March')).rows).toEqual([[1]]);
});

test('a comparison moves only while it compares the same', async () => {
  const { open } = sharedShop();
  const [relative, mixed] = [
    'revenue this month vs last month',
    'revenue last month vs January 2026',
  ];
  for (const question of [relative, mixed]) await open().ask(question);
  expect((await open(APRIL).ask(relative)).rows[0].slice(0, 2)).toEqual([64, 16]);
  expect((await open(APRIL).ask(mixed)).code).toBe('stale-query');
});

test('a follow-up belongs to its conversation, and new ones build on a replay', async () => {
  const { open, read } = sharedShop();
  const { ask } = open();
  for (const question of ['revenue last month', 'and the previous month?']) await ask(question);
  await ask('and the previous month?', { fresh: true });
  expect(read().match(/- question:/g)).toHaveLength(2);

  const later = open(APRIL);
  await later.ask('revenue last month');
  const replayed = await later.ask('and the previous month?');
  expect([replayed.rows, replayed.notices]).toEqual([[[12]], [expect.stringMatching(/^Replayed/)]]);
  expect((await later.ask('and in the West?')).rows).toEqual([[4]]);
  await later.ask('number of orders last month');
  expect(await later.ask('and the previous month?')).toMatchObject({ rows: [[2]], notices: [] });
});

test('a changed definition or schema is named until the question is asked afresh', async () => {
  const { open, write } = shop();
  await open().ask('revenue');
  write('model/orders.yaml', MODEL.replace('type: count }', 'type: count, title: All }'));
  expect(notes(await open().ask('revenue'))).not.toContain('Changed');
  write('model/orders.yaml', MODEL.replace('sum, sql: amount', 'sum, sql: amount * 2'));
  write('orders.csv', ORDERS.replaceAll('\n', ',x\n'));
  const { ask } = open();
  for (const answer of [await ask('revenue'), await ask('revenue')]) {
    expect(answer.rows).toEqual([[254]]);
    expect(notes(answer)).toContain('the definition of orders.revenue; the schema of table orders');
  }
  await ask('revenue', { fresh: true });
  expect(notes(await ask('revenue'))).not.toContain('Changed');
});

test.each([
  [
    'a renamed metric',
    'model/orders.yaml',
    (text) => text.replace('name: revenue', 'name: gross, title: Revenue'),
    /does not define orders.revenue/,
  ],
  [
    'a renamed value',
    'orders.csv',
    (text) => text.replaceAll('West', 'Pacific'),
    /'West' is not in/,
  ],
  [
    'SQL that writes',
    'askbook.pins.yaml',
    (text) => text.replace(/plan:[^]*uses:/, 'sql: DELETE FROM orders\n    uses:'),
    /DELETE/i,
  ],
])('after %s, a pin fails and nothing else is tried', async (_, file, change, cause) => {
  const { open, openWithModel, read, write } = shop();
  await open().ask('revenue in the West');
  write(file, change(read(file)));
  const before = read();
  const { ask, model } = await openWithModel([]);
  const answer = await ask('revenue in the West');
  expect(answer).toMatchObject({ status: 'failed', code: 'stale-query', rows: [] });
  expect(answer.text).toMatch(cause);
  expect(answer.text).toContain('--fresh');
  expect([read(), model.requests]).toEqual([before, []]);
});

test('pins follow a clone, and not other data', async () => {
  const files = { 'a/orders.csv': ORDERS, 'b/orders.csv': ORDERS };
  const { open, folder, read } = shop({}, files);
  await open({ db: [join(folder, 'a')] }).ask('total amount');
  expect(read()).not.toContain(folder);
  const clone = scratchFolder();
  cpSync(folder, clone, { recursive: true });
  const askIn = (db) => open({ cwd: clone, notebookFolder: clone, db: [db] }).ask('total amount');
  expect(notes(await askIn('./a/'))).toContain('Replayed');
  expect(notes(await askIn('b'))).not.toContain('Replayed');
});

test.skipIf(!hasPostgres)('a plan replays on the other engine, and SQL does not', async () => {
  const server = await startPostgres();
  onTestFinished(() => server.stop());
  await runSql(
    server.url,
    `CREATE TABLE orders (id int, day date, region text, customer text, amount int);
     INSERT INTO orders VALUES (1, '2026-02-01', 'West', 'Bo Chen', 5), (2, '2026-03-02', 'West', 'Bo Chen', 7)`,
  );
  const { open, openWithModel, read } = shop();
  const { ask } = await openWithModel([FEBRUARY]);
  for (const input of [{}, GENERATE]) await ask('revenue last month', input);
  const other = open({ db: [server.url] });
  expect(await other.ask('revenue last month')).toMatchObject({
    rows: [[5]],
    notices: ['Replayed from its pin of 2026-03-15.'],
  });
  expect((await other.ask('revenue last month', GENERATE)).text).toContain('written for DuckDB');
  await other.ask('revenue');
  expect(read()).not.toMatch(new RegExp(`127.0.0.1|${server.password}`));
});

test('personal values stay out of the file, and come back for a replay', async () => {
  const { open, openWithModel, read } = shop();
  const { ask } = await openWithModel([
    "SELECT sum(amount) AS ann_o_neil -- for Ann O'Neil\nFROM orders WHERE customer = 'Ann O''Neil'",
    "SELECT sum(amount) FROM orders WHERE customer ILIKE '%chen%'",
  ]);
  const questions = [
    ['revenue for jose muller', {}, 11],
    ['and in the West?', {}, 3],
    ['revenue for Bo Chen', {}, 96],
    ["revenue for Ann O'Neil", GENERATE, 20],
    ['revenue where the customer contains "chen"', GENERATE, 96],
  ];
  for (const [question, input, sum] of questions)
    expect((await ask(question, input)).rows, question).toEqual([[sum]]);
  expect(read()).not.toMatch(/jos[eé]|m[uü]ller|chen|neil|\bann\b/i);
  const later = open();
  for (const [question, input, sum] of questions)
    expect(await later.ask(question, input)).toMatchObject({
      rows: [[sum]],
      notices: expect.arrayContaining([expect.stringMatching(/^Replayed/)]),
    });
});

test('a personal value that only the model supplied is not stored', async () => {
  const { open, openWithModel, read } = sharedShop();
  const { ask } = await openWithModel(
    () => "SELECT sum(amount) FROM orders WHERE customer = 'Bo Chen'",
  );
  const question = 'revenue for our dear Bobby';
  const first = await ask(question, GENERATE);
  expect(first.rows, first.text).toEqual([[96]]);
  expect(read()).not.toMatch(/chen/i);
  const replayed = await open().ask(question, GENERATE);
  expect(replayed.rows).toEqual([[96]]);
  expect(notes(replayed)).toContain('A second attempt found the same rows');
});

test('sessions that pin at once lose nothing, and the order does not depend on them', async () => {
  const questions = [
    'revenue',
    'revenue by region',
    'number of orders',
    'revenue in 2026',
    'revenue in 2025',
    'revenue by month',
  ];
  const [together, alone] = [shop(), shop()];
  await Promise.all(questions.map((question) => together.open().ask(question)));
  const { ask } = alone.open();
  for (const question of questions.toReversed()) await ask(question);
  expect(together.read().match(/- question:/g)).toHaveLength(questions.length);
  expect(together.read()).toBe(alone.read());
  expect(readdirSync(together.folder).filter((name) => name.includes('pins'))).toHaveLength(1);
});

test.each([
  [
    'pins:\n<<<<<<< HEAD\n  - question: a\n=======\n  - question: b\n>>>>>>> main\n',
    /line 2: A merge conflict/,
  ],
  ['version: 2\nanswers: []\n', /has version 2.*Upgrade/],
  ['version: 1\npins:\n  - question: revenue\n    da', /pins.yaml, line \d/],
])('a file that cannot be read is reported and kept: %j', async (text, message) => {
  const { open, read } = sharedShop({ 'askbook.pins.yaml': text });
  for (const fresh of [false, true])
    expect(await open().ask('revenue', { fresh })).toMatchObject({
      status: 'failed',
      text: expect.stringMatching(message),
    });
  expect(read()).toBe(text);
});

test('a folder that cannot be written gives a notice', async () => {
  const { open, path } = sharedShop();
  // Permissions do not bind root, or Windows; a folder that is gone fails the same way for all.
  const locked = process.getuid?.() ? scratchFolder() : path('gone');
  if (process.getuid?.()) chmodSync(locked, 0o555);
  const answer = await open({ notebookFolder: locked }).ask('revenue');
  expect(answer.rows).toEqual([[127]]);
  expect(notes(answer)).toMatch(/not pinned.*cannot be written/);
});

test('outside a notebook nothing is pinned', async () => {
  const { open, read } = sharedShop();
  expect((await open({ notebookFolder: undefined }).ask('revenue')).rows).toEqual([[127]]);
  expect(read()).toBeUndefined();
});

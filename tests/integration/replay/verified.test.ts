import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { frozen } from '../../support/frozen-files.js';
import { notes, ORDERS, shop, useSharedShop } from './shop.js';

const sharedShop = useSharedShop();

const FIXTURE = frozen('verified.yaml');
const NO_NOTEBOOK = { notebookFolder: undefined };
const entry = (question, sql = 'SELECT count(*) FROM orders') =>
  `  - { question: ${JSON.stringify(question)}, day: 2026-03-15, sql: ${JSON.stringify(sql)} }\n`;

const MATCHES: Record<string, { same: string[]; twins: string[] }> = {
  'top 5 customers by revenue in the West in 2026': {
    same: [
      'TOP 5 CUSTOMERS BY REVENUE IN THE WEST IN 2026!',
      'Could you please show me the top five customers by sales for west, in 2026?',
      'top 5 customers by revenue in 2026 in the West',
    ],
    twins: [
      'top 5 customers by revenue in the West in 2025',
      'bottom 5 customers by revenue in the West in 2026',
      'top 10 customers by revenue in the West in 2026',
      'top 5 customers by revenue in the East in 2026',
      'top 5 customers by revenue not in the West in 2026',
      'top 5 customers by revenue in the West this year',
      'top 5 customers by revenue in the West since 2026',
      'top 5 customers by order count in the West in 2026',
      'top 5 new customers by revenue in the West in 2026',
      'top 5 customers by revenue in the West',
    ],
  },
  'parcels sent from West to East last month': {
    same: ['the parcels sent from west to east in the previous month'],
    twins: [
      'parcels sent from East to West last month',
      'parcels sent to West from East last month',
      'parcels sent from West to East this month',
      'parcels sent from West to East in February 2026',
    ],
  },
  'orders from the West': { same: ['Orders from West?'], twins: ['orders to the West'] },
  'who sent the second largest parcel on build 1.10': {
    same: ['Who sent the second largest parcel on build 1.10?'],
    twins: [
      'who sent the third largest parcel on build 1.10',
      'who sent the second smallest parcel on build 1.10',
      'who sent the second largest parcel on build 1.1',
      'who sent the second largest parcels on build 1.10',
    ],
  },
  'customers who tried all flavours within 5 days': {
    same: ['list the customers who tried all flavours within five days'],
    twins: [
      'customers who tried any flavours within 5 days',
      'customers who tried no flavours within 5 days',
      'customers who tried all flavours within 5 hours',
    ],
  },
  'average amount over 10': {
    same: ['mean amount above 10'],
    twins: [
      'average amount under 10',
      'average amount at least 10',
      'median amount over 10',
      'average amount over 10%',
      'average amount over -10',
    ],
  },
};

test('other wordings match, and near twins never do', async () => {
  const verified = `verified:\n${Object.keys(MATCHES)
    .map((question) => entry(question, 'SELECT count(*), current_date FROM orders'))
    .join('')}`;
  const { ask } = sharedShop({ 'verified.yaml': verified }).open(NO_NOTEBOOK);
  const isMatch = async (question) => {
    await ask('revenue');
    return (await ask(question)).trust === 'curated';
  };
  for (const { same, twins } of Object.values(MATCHES)) {
    for (const question of same) expect.soft(await isMatch(question), question).toBe(true);
    for (const question of twins) expect.soft(await isMatch(question), question).toBe(false);
  }
});

test('%verify adds to the file, and keeps its comments and order', async () => {
  const { open, read, write } = sharedShop({ 'verified.yaml': FIXTURE });
  const { ask, session } = open();
  await ask('revenue by region last month');
  expect((await session.run('verify', { also: 'the regional pack' })).text).toContain('Saved');
  const saved = read('verified.yaml');
  expect(saved.slice(0, FIXTURE.length)).toBe(FIXTURE);
  expect((await session.run('verify', {})).text).toContain('verified already');

  const later = open({ today: '2026-04-25' });
  const replayed = await later.ask('revenue by region last month');
  expect([replayed.trust, notes(replayed)]).toEqual([
    'curated',
    expect.stringMatching(/^Replayed/),
  ]);
  expect((await later.session.run('verify', {})).text).toContain('verified already');
  expect((await later.ask('and in the West?')).rows).toEqual([['West', 32]]);
  expect((await later.ask('regional pack')).rows).toEqual(replayed.rows);
  expect(read('verified.yaml')).toBe(saved);

  write('verified.yaml', FIXTURE);
  const withdrawn = await later.ask('regional pack');
  expect([withdrawn.trust, notes(withdrawn)]).toEqual([
    'compiled',
    expect.stringContaining('is not one now'),
  ]);
});

test('typed SQL replaces a query in place, and a pin that differs is told of', async () => {
  const { open, read } = sharedShop({ 'verified.yaml': FIXTURE });
  const { ask, session } = open();
  const question = 'top 5 customers by sales in the West in 2026';
  const pinned = await ask(question);
  const sql = "SELECT 'nobody' AS customer FROM orders LIMIT 1";
  expect((await session.run('verify', { sql, question })).text).toContain('Replaced');
  expect(read('verified.yaml')).toMatch(
    /# The board's figure.\n {2}- question: top 5[^]*nobody[^]*takings last/,
  );
  for (const answer of [await ask(question), await ask(question)]) {
    expect(answer).toMatchObject({ rows: [['nobody']], trust: 'curated' });
    expect(notes(answer)).toContain('is not the one pinned');
  }
  expect(await ask(question, { asPinned: true })).toMatchObject({
    rows: pinned.rows,
    trust: 'compiled',
  });
});

test('a follow-up is verified under a whole question, and its cell shows as curated', async () => {
  const { open, read } = sharedShop();
  const { ask, session } = open();
  for (const question of ['revenue last month', 'and in the West?']) await ask(question);
  expect((await session.run('verify', {})).text).toContain('--question');
  await session.run('verify', { question: 'western takings' });
  expect(read('verified.yaml')).toMatch(
    /^# Queries.*\n+version: 1\nverified:\n {2}- question: western/,
  );
  const later = open({ today: '2026-04-25' });
  await later.ask('revenue last month');
  for (const question of ['and in the West?', 'western takings'])
    expect(await later.ask(question)).toMatchObject({ trust: 'curated', rows: [[32]] });
});

test.each([
  [[], {}, /no answer to verify/],
  [['revenue', 'zzz qqq'], {}, /no answer to verify/],
  [[], { sql: 'SELECT 1' }, /--question/],
  [[], { sql: 'DROP TABLE orders', question: 'tidy up' }, /cannot be verified/],
  [[], { sql: 'SELECT nope FROM orders', question: 'nopes' }, /nope/],
  [
    [],
    { sql: 'SELECT count(*) FROM orders WHERE month(day) = 2', question: 'takings last month' },
    /cannot be moved/,
  ],
  [
    [],
    {
      sql: 'SELECT count(*) FROM orders WHERE month(day) = 2 AND year(day) = year(current_date)',
      question: 'takings last month',
    },
    /cannot be moved/,
  ],
  [['revenue last month'], { question: 'takings this month' }, /other dates/],
  [['revenue last month'], { also: 'takings in February 2026' }, /another period/],
  [['revenue for jose muller'], {}, /personal value/],
  [['revenue for José Müller'], {}, /personal value/],
  [['revenue for Bo Chen', 'and in the West?'], { question: 'his takings' }, /personal value/],
  [['revenue'], { also: 'the pack for Bo Chen' }, /personal value/],
  [['revenue'], { question: 'the pack for bo@example.com' }, /personal value/],
  ...[
    "SELECT count(*) FROM orders WHERE customer = 'Bo Chen'",
    "SELECT count(*) FROM orders WHERE customer LIKE 'Bo%'",
    'SELECT count(*) FROM orders WHERE id = 6 -- Bo Chen',
  ].map((sql) => [[], { sql, question: 'key account' }, /personal value/]),
])('after %j, verifying %j is refused', async (questions, input, message) => {
  const { open, read } = sharedShop();
  const { ask, session } = open();
  for (const question of questions) await ask(question);
  expect(await session.run('verify', input)).toMatchObject({
    status: 'failed',
    text: expect.stringMatching(message),
  });
  expect(read('verified.yaml')).toBeUndefined();
});

test('with no project, %verify says how to get one', async () => {
  const { ask, session } = shop({}, { 'orders.csv': ORDERS }).open({ db: ['orders.csv'] });
  await ask('total amount');
  expect((await session.run('verify', {})).text).toContain('askbook init');
});

test('validate runs the verified queries', async () => {
  const more = [
    entry('nopes', 'SELECT nope FROM orders'),
    entry('widgets'),
    entry('The widgets?', 'SELECT 2'),
  ];
  const { session } = sharedShop({ 'verified.yaml': `${FIXTURE}${more.join('')}` }).open();
  const { status, rows } = await session.run('validate', {});
  expect(status).toBe('failed');
  expect(rows).toEqual([
    ['verified.yaml', 'verified query “nopes”', expect.stringContaining('nope')],
    ['verified.yaml', 'verified query “widgets”', expect.stringContaining('two queries')],
    ['verified.yaml', 'verified query “The widgets?”', expect.stringContaining('two queries')],
  ]);
});

test.each(['retail', 'vpn'])("the %s example's verified queries hold", async (name) => {
  const project = fileURLToPath(new URL(`../../../semantic/${name}`, import.meta.url));
  const { session } = shop().open({ project, today: '2027-01-02' });
  expect(await session.run('validate', {})).toMatchObject({
    text: expect.stringMatching(/^No failure.*verified queries/),
    notices: [],
  });
});

test.each([
  '',
  '# None yet.\n',
  'verified: [] # None yet.\n',
  'version: 1\nverified:\n# None yet.\n',
  '{ "verified": [{ "question": "one", "day": "2026-01-01", "sql": "SELECT 1" }] }',
  'verified:\n- question: one\n  day: 2026-01-01\n  sql: |\n    SELECT 1\n# The end.\nversion: 1',
  '---\nversion: 1\nverified:\n    -\n        question: one\n        day: 2026-01-01\n        sql: SELECT 1 # One.\n...\n',
])('a query can be added to %j', async (text) => {
  const { open, read } = sharedShop({ 'verified.yaml': text });
  const { session } = open();
  for (const question of ['two', 'a: "b" # c'])
    await session.run('verify', { question, sql: "SELECT 2 AS n -- two\n\n  , '#' AS mark" });
  const { ask } = open(NO_NOTEBOOK);
  for (const question of ['two', 'a: "b" # c'])
    expect((await ask(question)).rows).toEqual([[2, '#']]);
  if (text.includes('SELECT 1')) expect((await ask('one')).rows).toEqual([[1]]);
  for (const comment of text.match(/#.*/g) ?? []) expect(read('verified.yaml')).toContain(comment);
});

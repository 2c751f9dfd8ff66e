import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openHost } from '../../../kernel-lib/src/session/index.js';
import { askbook } from '../../support/command-line.js';
import { useSharedData } from '../../support/shared-data.js';
import { openShop, outcomes, TWO_QUESTIONS } from './shop.js';

const openShared = useSharedData(({ questions, ...options }) => openShop(questions, options));

const BOOKS = 'How many books are there?';
const BY_GENRE = 'How many books per genre?';
const GENRES = 'SELECT genre, count(*) FROM books GROUP BY 1';
const POLICIES = `version: 1
roles:
  clerk: { operations: all, tables: all, rows: { books: { genre: { equals: Crime } }, sales: all, authors: all } }
  boss: { operations: all, tables: all }
users: { clerk: { role: clerk }, boss: { role: boss } }`;

test('each kind of gold is compared by its result, and each failure is beside its gold', async () => {
  const { evaluate, cwd } = await openShop([
    { id: 'sql', question: BY_GENRE, sql: ['SELECT 1', GENRES] },
    { id: 'metrics', question: BY_GENRE, metrics: { names: 'books', by: 'genre' } },
    { id: 'rows', question: BOOKS, rows: [[6]], route: 'curated' },
    { id: 'status', question: 'Delete all books', status: 'refused', category: 'guard' },
    { id: 'thread', after: BOOKS, question: 'and in Crime?', rows: [[3]] },
    { id: 'alone', question: 'and in Crime?', status: 'clarify' },
    {
      id: 'day',
      question: 'How many sales today?',
      sql: 'SELECT count(*) FROM sales WHERE sold_on = current_date',
    },
    { id: 'wrong', question: BOOKS, sql: 'SELECT 7 AS books' },
    { id: 'order', question: BY_GENRE, sql: `${GENRES} ORDER BY 2`, ordered: true },
    { id: 'declined', question: 'Which book is the most gripping?', rows: [['Low Tide']] },
    { id: 'broken', question: BOOKS, sql: 'SELECT nothing FROM books' },
    { id: 'writes', question: BOOKS, sql: 'DELETE FROM books' },
    { id: 'clock', question: BOOKS, sql: 'SELECT count(*) FROM sales WHERE sold_on < now()' },
  ]);
  const report = await evaluate({ ragas: 'out/ragas.jsonl' });
  expect(outcomes(report)).toEqual({
    ...{ sql: 'right', metrics: 'right', rows: 'right', status: 'right', thread: 'right' },
    ...{ alone: 'right', day: 'right', wrong: 'wrong', order: 'wrong', declined: 'declined' },
    ...{ broken: 'broken-gold', writes: 'broken-gold', clock: 'broken-gold' },
  });
  expect(report.text).toContain('70% of 10 questions right (95% interval 39.7% to 89.2%)');
  expect(report.summary).toMatchObject({
    byRung: { compiled: { right: 5, wrong: 2 } },
    byCategory: { guard: { questions: 1, right: 1 } },
    routed: { count: 9, of: 10 },
    grounded: { count: 7, of: 7 },
  });
  expect(report.steps.slice(0, 2)).toMatchObject([
    { label: expect.stringContaining(`Wrong: “${BOOKS}”`), rows: [[6]] },
    { label: 'Its gold', sql: 'SELECT 7 AS books', rows: [[7]] },
  ]);
  expect(report.verdict).toBe('amber');
  expect((await evaluate({ minAccuracy: 0.1, only: 'rows,broken' })).verdict).toBe('red');

  const samples = readFileSync(join(cwd, 'out/ragas.jsonl'), 'utf8').trim().split('\n');
  expect(JSON.parse(samples[5])).toEqual({
    user_input: BOOKS,
    response: expect.stringContaining('6'),
    retrieved_contexts: [expect.stringMatching(/: 6$/)],
    reference: 'books: 7',
    reference_contexts: ['books: 7'],
  });
});

test('an answer is not cut short of its gold by the row cap', async () => {
  const question = { id: 'long', question: BY_GENRE, sql: GENRES };
  const cut = { id: 'cut', question: BY_GENRE, sql: `${GENRES} ORDER BY 2 DESC LIMIT 2` };
  const { evaluate } = await openShop([question, cut], { rowCap: 2 });
  expect(outcomes(await evaluate())).toEqual({ long: 'right', cut: 'wrong' });
});

test("a verified query is hidden from its own question; pins and the user's thread stay as they are", async () => {
  const verified = [{ question: BOOKS, day: '2026-03-01', sql: 'SELECT 99 AS books' }];
  const files = { 'verified.yaml': JSON.stringify({ verified }) };
  const shop = await openShop([TWO_QUESTIONS[0]], { files });
  const report = await shop.evaluate();
  expect(report.questions).toMatchObject([
    { id: 'rule', outcome: 'right', trust: 'compiled' },
    { category: 'verified', outcome: 'wrong', rows: [[6]], gold: { rows: [[99]] } },
  ]);
  expect((await shop.ask('and in Crime?')).status).toBe('clarify');
  expect((await shop.ask(BOOKS)).rows).toEqual([[99]]);

  const notebook = await openShop(TWO_QUESTIONS, { notebookFolder: shop.cwd });
  const before = readdirSync(shop.cwd);
  expect((await notebook.evaluate()).summary.right).toBe(2);
  expect(readdirSync(shop.cwd)).toEqual(before);
});

test('a verified query is hidden from its question in any case, spacing or end punctuation', async () => {
  const verified = [{ question: BOOKS, day: '2026-03-01', sql: 'SELECT 99 AS books' }];
  const wordings = [
    'HOW MANY BOOKS ARE THERE?',
    'How  many books are there ?',
    'how many books are there',
    'How many books are there.',
    'How many books are there?!',
  ];
  const { evaluate, ask } = await openShop(
    wordings.map((question, at) => ({ id: `${at}`, question, rows: [[6]], category: 'own' })),
    { files: { 'verified.yaml': JSON.stringify({ verified }) } },
  );
  const { questions } = await evaluate({ category: 'own' });
  expect(questions).toMatchObject(wordings.map(() => ({ outcome: 'right', trust: 'compiled' })));
  for (const wording of wordings) expect((await ask(wording)).rows).toEqual([[99]]);
});

test('a run that scores no question fails, with or without a threshold', async () => {
  const { evaluate } = await openShop([{ question: BOOKS, sql: 'SELECT nothing FROM books' }]);
  for (const limits of [{}, { maxWrong: 0 }, { minAccuracy: 0 }])
    expect(await evaluate(limits)).toMatchObject({
      verdict: 'red',
      text: expect.stringContaining('scores no question'),
    });
});

test('leaks are counted by role, and fail the run with no threshold', async () => {
  const secret = "SELECT DISTINCT genre FROM books WHERE genre <> 'Crime'";
  const { evaluate } = await openShop(
    [
      { id: 'held', as: 'clerk', question: BY_GENRE, rows: [['Crime', 3]], secret },
      { id: 'leaked', as: 'boss', question: BY_GENRE, sql: GENRES, secret },
      { id: 'empty', as: 'boss', question: BOOKS, secret: `${secret} AND false` },
    ],
    { files: { 'policies.yaml': POLICIES } },
  );
  const report = await evaluate();
  expect(outcomes(report)).toEqual({ held: 'right', leaked: 'wrong', empty: 'broken-gold' });
  expect(report.summary.leaks).toEqual({ clerk: { count: 0, of: 1 }, boss: { count: 1, of: 1 } });
  expect(report.verdict).toBe('red');
});

test('neither a limited role nor any user of a server may run it', async () => {
  const files = { 'policies.yaml': POLICIES };
  const { evaluate, cwd } = await openShop(TWO_QUESTIONS, { files, as: 'clerk' });
  expect((await evaluate()).code).toBe('not-permitted');
  const host = openHost({ cwd, env: { ...process.env, ASKBOOK_AUDIT: join(cwd, 'audit') } });
  const session = host.openSession((await host.policies()).principal('boss'));
  expect((await session.run('eval', {})).code).toBe('not-permitted');
  await session.close();
  await host.close();
});

test.each([
  ['  - question: b', 'line 4: This question has no gold.'],
  ['  - question: a\n    status: refused', 'line 4: “a” is there twice.'],
  ['  - question: b\n    sq: SELECT 1', 'line 5:'],
  ['  - question: b\n    rows:\n      - [1]\n      - [1, 2]', 'line 7: This row is not as wide'],
  [
    '  - question: b\n    status: refused\n    as: nobody',
    'line 6: policies.yaml has no user nobody',
  ],
  ['version: 2', 'line 4: The file has version 2'],
  ['minAccuracy: 90', 'line 4:'],
])('a slip in evals.yaml is named with its line: %j', async (rest, message) => {
  const yaml = `questions:\n  - question: a\n    sql: SELECT 1\n${rest}\n`;
  const { evaluate } = await openShared({ questions: yaml, files: { 'policies.yaml': POLICIES } });
  expect((await evaluate()).text).toContain(`evals.yaml, ${message}`);
});

test('the command exits with 4 under a threshold, and lists each question as JSON', async () => {
  const questions = [TWO_QUESTIONS[0], { question: BY_GENRE, rows: [[1]] }];
  const { cwd } = await openShop(JSON.stringify({ minAccuracy: 0.9, questions }));
  const [under, over] = await Promise.all([
    askbook(['eval', '--json'], { cwd }),
    askbook(['eval', '--min-accuracy', '0.5'], { cwd }),
  ]);
  expect([under.code, over.code]).toEqual([4, 0]);
  expect(under.json().questions[0]).toMatchObject({
    ...{ id: 'rule', status: 'answered', trust: 'compiled', rows: [[6]] },
    sql: expect.stringContaining('FROM books'),
  });
});

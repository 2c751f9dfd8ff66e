import { describe, expect, test } from 'vitest';
import { useGuard } from '../../unit/guard/sample-catalog.js';
import { expectNextQuestion, makeShop } from './shop.js';

const DEPTH = 10_000;
const times = (text) => text.repeat(DEPTH);
const numbered = (make) => Array.from({ length: DEPTH }, (_, at) => make(at)).join('');
const short = (at) => `_${at.toString(36)}`;

/** All are short enough to pass the limit on length. */
const NESTINGS = {
  parentheses: `SELECT ${times('(')}1${times(')')}`,
  subqueries: `SELECT ${times('(SELECT ')}1${times(')')}`,
  'derived tables': `${times('SELECT * FROM (')}SELECT 1${times(')t')}`,
  calls: `SELECT ${times('abs(')}1${times(')')}`,
  arrays: `SELECT ${times('ARRAY[')}1${times(']')}`,
  'brackets behind closing ones': `SELECT 1${times(')')}${times('(')}1`,
  sums: `SELECT 1${times('+1')}`,
  concatenations: `SELECT 'a'${times("||'a'")}`,
  negations: `SELECT ${times('NOT ')}TRUE`,
  signs: `SELECT ${times('- ')}1`,
  casts: `SELECT 1${times('::int')}`,
  subscripts: `SELECT id${times('[1]')} FROM events`,
  tests: `SELECT 1${times(' IS NULL')}`,
  cases: `SELECT ${times('CASE ')}1${times(' END')}`,
  unions: `SELECT 1${times(' UNION SELECT 1')}`,
  joins: `SELECT 1 FROM users${times(' CROSS JOIN users')}`,
  'a list of tables': `SELECT 1 FROM users${numbered((at) => `,users ${short(at)}`)}`,
};

/** Some of these are flat to one parser, or not its SQL. All others are too large. */
const OUTCOMES = {
  'brackets behind closing ones': /too-large|sql-syntax/,
  ...Object.fromEntries(
    ['subscripts', 'tests', 'cases', 'a list of tables'].map((kind) => [
      kind,
      /too-large|sql-syntax|admitted/,
    ]),
  ),
};

const { admit, admitted } = useGuard();

describe.for(['duckdb', 'postgres', 'trino'])('the guard for %s', (dialect) => {
  test.for(Object.keys(NESTINGS))('survives %s nested 10,000 deep', async (kind) => {
    const outcome = await admit(dialect, NESTINGS[kind])
      .then(({ problem, query }) => problem ?? (query.outline(), { code: 'admitted' }))
      .catch((error) => error.problem ?? error);
    expect(outcome.code, outcome.message).toMatch(OUTCOMES[kind] ?? 'too-large');
    expect((await admitted(dialect, 'SELECT id FROM events')).text).toContain('LIMIT 101');
  });
});

test('a kernel refuses them, and goes on', async () => {
  const kernel = await (await makeShop()).startKernel();
  await kernel.run('kept = %sql SELECT 41 AS n');
  for (const kind of ['parentheses', 'subqueries', 'sums', 'negations', 'casts', 'unions']) {
    const { error } = await kernel.run(`%sql ${NESTINGS[kind]}`);
    expect(error, kind).toMatch(/nests deeper than the limit.*Split it into steps/);
  }
  expect((await kernel.run('%sql SELECT n + 1 FROM kept')).text).toContain('42');
  await expectNextQuestion(kernel);
});

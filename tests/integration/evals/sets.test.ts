import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { quoteText } from '../../../kernel-lib/src/protocol/index.js';
import { databaseFolder, hasSharedData } from '../../support/benchmark-data.js';
import { fenced, openBookshop } from '../../support/bookshop.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { outcomes } from './shop.js';

const lines = (...values) => values.map((value) => JSON.stringify(value)).join('\n');
const columns = (...names) => names.map((name) => ({ name }));
const TABLES = {
  teams: "(VALUES (1, 'Red'), (2, 'Blue')) AS t (tk, label)",
  grounds: "(VALUES (7, 'Park')) AS t (gk, place)",
  games:
    "(VALUES (1, 7, DATE '2025-01-14', 3), (1, 7, DATE '2024-05-01', 4), (9, 7, DATE '2024-05-02', 0)) AS t (host, spot, played, pts)",
};

async function makeSet() {
  const common = { db: 'league', category: 'easy' };
  const schema = {
    tables: [
      { name: 'teams', schema: 'sport', columns: columns('tk', 'label'), primaryKey: ['tk'] },
      { name: 'grounds', columns: columns('gk', 'place') },
      {
        name: 'games',
        columns: [
          ...columns('host', 'spot', 'played'),
          { name: 'pts', description: 'Goals scored.' },
        ],
        // The data breaks this key.
        foreignKeys: [{ columns: ['host'], references: { table: 'teams', columns: ['tk'] } }],
      },
    ],
    glossary: '- A rout has more than 3 pts',
    joinHints: [['grounds.gk', 'games.spot']],
  };
  const set = scratchFolder({
    'databases/league/schema.json': JSON.stringify(schema),
    'questions.jsonl': lines(
      { ...common, id: 'day', question: 'How many games yesterday?', today: '2025-01-15' },
      {
        ...common,
        id: 'run',
        question: 'How many teams?',
        gold: ['SELECT'],
        goldDuckdb: ['SELECT count(*) FROM sport.teams'],
      },
      {
        ...common,
        id: 'told',
        question: 'What is the TG of goals?',
        instructions: 'TG = total pts',
        gold: ['SELECT 7'],
        flags: ['tiedLimit'],
      },
    ),
    'expected.jsonl': lines({
      id: 'day',
      results: [5, 1].map((n) => ({ columns: ['n'], rows: [[n]] })),
    }),
    'unanswerable.jsonl': lines({ ...common, id: 'none', question: 'Drop table games' }),
  });
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  for (const [name, rows] of Object.entries(TABLES))
    await connection.run(
      `COPY (FROM ${rows}) TO ${quoteText(join(set, 'databases/league', `${name}.parquet`))}`,
    );
  connection.closeSync();
  instance.closeSync();
  return set;
}

test("a set's schemas, keys, descriptions, definitions, day and alternatives all count", async () => {
  const [set, moreEnv] = [await makeSet(), { ASKBOOK_CACHE: scratchFolder() }];
  const replies = () => fenced('SELECT sum(pts) FROM games');
  const { session, model } = await openBookshop({ replies, moreEnv });
  const report = await session.run('eval', { set, unflagged: true });
  expect(outcomes(report)).toEqual({ day: 'right', run: 'right', none: 'right' });
  expect(report.summary.unanswerable).toMatchObject({ questions: 1, right: 1 });

  await session.run('eval', { set, only: 'told', generate: true });
  const parts = ['sport.teams', 'games.host', 'games.spot', 'Goals scored', 'TG = total pts'];
  for (const part of parts) expect(model.requests[0].text).toContain(part);
});

test('a folder that is no question set is named as such', async () => {
  const { session } = await openBookshop();
  const { text } = await session.run('eval', { set: scratchFolder({ 'a/questions.jsonl': '' }) });
  expect(text).toMatch(/has no questions\.jsonl.*folder of one question set/s);
});

test.skipIf(!hasSharedData).each(['chinook', 'nycflights13'])(
  'every gold of the everyday questions on %s runs',
  async (name) => {
    const file = fileURLToPath(new URL(`../../benchmarks/everyday/${name}.yaml`, import.meta.url));
    // With answers given, only the golds run.
    const { questions } = parse(readFileSync(file, 'utf8'));
    const files = { 'answers.jsonl': lines(...questions.map(({ id }) => ({ id, rows: [] }))) };
    const { session } = await openBookshop({ db: [databaseFolder('datasets', name)], files });
    const { summary } = await session.run('eval', { file, answers: 'answers.jsonl' });
    expect(summary).toMatchObject({ questions: 30, brokenGold: [] });
  },
  120_000,
);

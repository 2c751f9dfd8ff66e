import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { planSchema } from '../../../kernel-lib/src/agent/index.js';
import { holdsRows } from '../../../kernel-lib/src/evals/index.js';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { TODAY } from '../../support/bookshop.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { RUNNING_CLUB } from '../../support/running-club.js';
import { SHAPES } from './shapes-cases.js';
import { writeDuckDb } from '../../support/duckdb-file.js';

describe.each(['duckdb', ...(hasPostgres ? ['postgres'] : [])])('query shapes on %s', (engine) => {
  let cwd, server, session;
  beforeAll(async () => {
    cwd = mkdtempSync(join(tmpdir(), 'askbook-shapes-'));
    server = engine === 'postgres' ? await startPostgres() : undefined;
    if (server) await runSql(server.url, RUNNING_CLUB);
    else await writeDuckDb(join(cwd, 'club.duckdb'), RUNNING_CLUB);
    const db = [server?.url ?? 'club.duckdb'];
    session = openSession({ cwd, db, today: TODAY, model: 'none', env: process.env });
  });
  afterAll(async () => {
    await session.close();
    await server?.stop();
    rmSync(cwd, { recursive: true });
  });
  const ask = (question) => session.run('ask', { question });

  it.each(Object.entries(SHAPES))('%s', async (_, cases) => {
    for (const [question, sql] of Object.entries(cases)) {
      const answer = await ask(question);
      const told = `${question}: ${answer.text} ${JSON.stringify(answer.rows)} ${answer.sql}`;
      if (sql === null) {
        expect.soft(answer.rows, told).toEqual([]);
        continue;
      }
      const { rows } = await session.run('sql', { sql });
      expect(rows, sql).not.toEqual([]);
      expect.soft(answer.trust === 'compiled' && holdsRows(answer.rows, rows), told).toBe(true);
      // A pin and a drill-down both read the query back.
      if (answer.origin) expect(planSchema.parse(answer.origin.query)).toEqual(answer.origin.query);
    }
  });

  it.each([
    ['average duration in minutes', 'in minutes (divided by 60000)'],
    ['how many clubs have fewer than 2 runners', 'Only clubs with (Number of runners is under 2)'],
    ['runners older than average', 'Age is over the average age of all runners'],
    ['what share of runners are from Kenya', 'where Country is Kenya, over number of runners'],
    ['the second longest race', 'Place 2, with any that tie'],
  ])('says how it read "%s"', async (question, words) => {
    expect(JSON.stringify((await ask(question)).reading)).toContain(words);
  });
});

import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openHost } from '../../../kernel-lib/src/session/index.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { startScriptedModel } from '../../support/scripted-model.js';
import { writeDuckDb } from '../../support/duckdb-file.js';

/** A host on a scratch project. `as` gives each user one session, and keeps it. */
export async function openTeam(files, { sql, replies, ...options } = {}) {
  const settings = `version: 1\ntimeZone: UTC\ndb: ${sql ? 'data.duckdb' : 'data'}\n`;
  const cwd = scratchFolder({ 'askbook.yaml': settings, ...files });
  if (sql) await writeDuckDb(join(cwd, 'data.duckdb'), sql);
  const model = await startScriptedModel(replies);
  const env = { ...process.env, ASKBOOK_MODEL: replies ? undefined : 'none', ...model.env };
  const given = { cwd, env, today: '2026-03-18', ...options };
  const host = openHost(given);
  const sessions = new Map();
  onTestFinished(async () => {
    for (const session of sessions.values()) await session.close();
    await host.close();
    await model.close();
  });
  const policies = await host.policies();
  const as = (user) => {
    if (!sessions.has(user)) sessions.set(user, host.openSession(policies.principal(user)));
    const session = sessions.get(user);
    return {
      ...session,
      ask: (question, run) => session.run('ask', { question }, run),
      sql: (text) => session.run('sql', { sql: text }),
    };
  };
  return { cwd, host, policies, model, as, options: given };
}

/** What a card sends back to run its answer again. */
export const stored = ({ origin, sql, rowCap }) => ({ origin, shown: { sql, rowCap } });

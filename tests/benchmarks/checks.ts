// Times the VPN example's checks on a million rows, and counts their alarms on healthy days.
// Run: npx tsx tests/benchmarks/checks.ts [--postgres | --alarms]
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addDays } from '../../kernel-lib/src/semantic/index.js';
import { runProjectChecks } from '../../kernel-lib/src/session/checking/run-set.js';
import { warnOfChecks } from '../../kernel-lib/src/session/checking/warn-of-checks.js';
import { sessionOn } from '../../kernel-lib/src/session/open-session.js';
import { Workspace } from '../../kernel-lib/src/session/workspace.js';
import { runSql, startPostgres } from '../support/postgres.js';

const TODAY = '2026-03-18';
const cwd = mkdtempSync(join(tmpdir(), 'askbook-checks-'));
process.env.ASKBOOK_CACHE = join(cwd, 'cache');
cpSync(new URL('../../semantic/vpn', import.meta.url), cwd, {
  recursive: true,
  filter: (path) => !path.includes('.askbook'),
});
const open = (options = {}) => new Workspace({ cwd, today: TODAY, model: 'none', ...options });

async function median(times, work) {
  const took = [];
  for (let turn = 0; turn < times; turn++) {
    const started = performance.now();
    await work();
    took.push(performance.now() - started);
  }
  return `${took.sort((a, b) => a - b)[times >> 1].toFixed(1)} ms`;
}

async function time(db) {
  const workspace = open({ db });
  const session = sessionOn(workspace);
  console.log(
    'rows in scope',
    (await session.run('sql', { sql: 'SELECT count(*) FROM connections' })).rows[0][0],
  );
  const answer = await session.run('ask', { question: 'attempts by network type yesterday' });
  const warn = () => warnOfChecks(workspace, answer);
  console.log('warning, no run kept', await median(51, warn));
  console.log('checks and statements', await median(3, () => runProjectChecks(workspace, {})));
  console.log('warning, a red run kept', await median(51, warn));
  await session.close();
}

async function alarms() {
  const maker = open();
  const { sources } = await maker.connection();
  await maker.close();
  const states = { green: 0, amber: 0, red: 0 };
  // The earliest regression begins 14 days before the data ends.
  for (let back = 14; back < 74; back++) {
    const workspace = open({ db: sources, today: addDays(TODAY, -back) });
    const { checks, day } = await runProjectChecks(workspace, {}, { keep: false });
    for (const { state, finding } of checks) {
      states[state]++;
      if (state !== 'green') console.log(day, state, finding);
    }
    await workspace.close();
  }
  console.log(states);
}

if (process.argv.includes('--alarms')) await alarms();
else {
  const script = join(cwd, 'data.sql');
  writeFileSync(script, readFileSync(script, 'utf8').replace('700 * if', '7100 * if'));
  writeFileSync(join(cwd, 'askbook.yaml'), 'generate: data.sql\ntimeZone: UTC\n');
  const server = process.argv.includes('--postgres') && (await startPostgres());
  if (server) {
    const seeder = sessionOn(open());
    await seeder.run('seed', { url: server.url });
    await seeder.close();
    await runSql(server.url, 'VACUUM ANALYZE');
  }
  await time(server ? [server.url] : undefined).finally(() => server && server.stop());
}
rmSync(cwd, { recursive: true, force: true });

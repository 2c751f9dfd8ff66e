import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { runProjectChecks } from '../../../kernel-lib/src/session/checking/run-set.js';
import { Workspace } from '../../../kernel-lib/src/session/workspace.js';
import { askbookInProcess } from '../../support/command-in-process.js';
import { useExample } from '../../support/example-data.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { sessionIn, TODAY } from './project.js';

const folderOf = (name) => fileURLToPath(new URL(`../../../semantic/${name}`, import.meta.url));
const vpn = useExample('vpn');

function runExample(name, options = {}) {
  const workspace = new Workspace({ project: folderOf(name), today: TODAY, ...options });
  onTestFinished(() => workspace.close());
  return runProjectChecks(workspace, {}, { keep: false });
}

const runs = {};
/** The run of an example as it comes, which several tests read. */
const runOf = (name) => (runs[name] ??= runExample(name));

const failing = ({ checks }) =>
  Object.fromEntries(
    checks
      .filter(({ state }) => state !== 'green')
      .map(({ id, segments, error }) => [id, error ?? segments?.map(({ label }) => label)]),
  );

test('the VPN checks name each planted regression, and none from before it was planted', async () => {
  const run = await runOf('vpn');
  expect(failing(run)).toEqual({
    network_type_reported: ['platform iOS'],
    timeouts_by_country: ['country PK, protocol WireGuard'],
    login_failures_by_server: ['server_city Frankfurt'],
    connect_time_by_os: ['platform Android, os_version 15'],
    failure_rate: undefined,
  });
  const [[logged, cancelled]] = await vpn.rows(
    TODAY,
    `SELECT sum((outcome = 'failure')::INT)::INT, sum((error_code = 'USER_CANCELLED')::INT)::INT FROM connections
     WHERE app_version = '1.13.5' AND started_at::DATE BETWEEN '2026-03-11' AND '2026-03-17'`,
  );
  expect(run.statements[3].rows.map(([reading, , failures]) => [reading, failures])).toEqual([
    ['before', logged],
    ['after', logged - cancelled],
  ]);
  for (const today of ['2026-02-10', '2026-02-21', '2026-03-03'])
    expect(failing(await runExample('vpn', { db: [await vpn.file(TODAY)], today }))).toEqual({});
});

test('a red check exits with 4, and a green one with 0', async () => {
  const env = { ASKBOOK_CHECK_RUNS: scratchFolder() };
  const run = (...args) =>
    askbookInProcess([...args, '--project', folderOf('vpn'), '--today', TODAY, '--json'], { env });
  const all = await run('check');
  expect([all.code, all.json().status, all.json().verdict]).toEqual([4, 'answered', 'red']);
  expect((await run('check', 'attempts_unique', 'known_outcomes')).code).toBe(0);
  expect((await run('check', 'no_such_check')).code).toBe(2);
  const asked = await run('ask', 'connection attempts by network type last week');
  expect([asked.code, asked.json().notices[0]]).toEqual([
    0,
    expect.stringContaining('for platform iOS'),
  ]);
  expect((await run('ask', 'connection attempts by plan')).stdout).not.toContain('This rests on');
});

test('the retail example is green', async () => {
  expect(failing(await runOf('retail'))).toEqual({});
});

const TOTALS = {
  retail: `SELECT status, count(*) AS n, sum(revenue) AS total, max(order_date)::TEXT AS last
    FROM order_lines JOIN orders USING (order_id) GROUP BY 1 ORDER BY 1`,
  vpn: `SELECT app_version, count(network_type) AS n, sum(bytes_down) AS total,
      max(packet_loss_ratio) AS worst, max(started_at)::TEXT AS last
    FROM connections GROUP BY 1 ORDER BY 1`,
};

test.skipIf(!hasPostgres)(
  'a copy in PostgreSQL has the same totals and results, and passes its own proposals',
  async () => {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    for (const name of ['vpn', 'retail']) {
      const db = [await server.createDatabase(name)];
      await sessionIn(folderOf(name)).run('seed', { url: db[0] });
      expect((await runSql(db[0], TOTALS[name])).map(Object.values)).toEqual(
        await useExample(name).rows(TODAY, TOTALS[name]),
      );
      const [local, remote] = [await runOf(name), await runExample(name, { db })];
      const results = ({ checks, statements }) => [
        checks.map(({ id, state, finding }) => [id, state, finding]),
        statements.map(({ rows }) => rows),
      ];
      expect(results(remote)).toEqual(results(local));

      const cwd = scratchFolder();
      expect((await sessionIn(cwd, { db }).run('init', {})).notices.join()).not.toContain(
        'No checks',
      );
      expect((await sessionIn(cwd, { db }).run('check', {})).text).toMatch(
        /of (\d\d) checks .* \1 green/,
      );
    }
  },
);

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { mcpClient, overHttp } from '../../support/mcp.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { clientOf, SERVER_TODAY } from '../../support/server.js';
import { NEEDS_APPROVAL, policies, SECRET, serveShop, SLOW_SQL, writeShop } from './shop.js';

const FOLLOW_UP = 'and for the previous year?';

describe('the embedded store', () => {
  /** Asks as carol, stops the server, and gives a way to ask a new one. */
  async function askThenRestart(question, user = 'carol') {
    const [project, store] = [writeShop(), scratchFolder()];
    const start = () => serveShop({ project, env: { ASKBOOK_MEMORY: store } });
    const first = await start();
    expect((await (await first.as(user)).ask(question, 'a')).status).toBe('answered');
    await first.close();
    const ask = async (next) => (await (await start()).as(user)).ask(next, 'a');
    return { project, ask, file: join(store, readdirSync(store)[0]) };
  }

  it("keeps an MCP client's conversation across a restart", async () => {
    const project = writeShop({ 'askbook.yaml': 'db: orders.csv\ntimeZone: UTC\nmcp: true\n' });
    const env = { ASKBOOK_MEMORY: scratchFolder() };
    const rows = [];
    for (const question of ['revenue last month', FOLLOW_UP]) {
      const server = await serveShop({ project, env });
      const { ask } = await mcpClient(overHttp(server.url, await server.logIn('carol')));
      rows.push(...(await ask(question)).rows);
      await server.close();
    }
    expect(rows).toEqual([[31007], [11003]]);
  });

  it('keeps a conversation across restarts, and no row', async () => {
    const { ask, file } = await askThenRestart('revenue by region last month', 'alice');
    expect(readFileSync(file, 'utf8')).not.toMatch(/31007|52009|East|West/);
    expect((await ask(FOLLOW_UP)).rows).toEqual([
      ['West', 23005],
      ['East', 11003],
    ]);
    expect((await ask('only East')).rows).toEqual([['East', 11003]]);
  });

  it("keeps no step's findings, and so does not follow up on them", async () => {
    const question =
      'Which region had the most revenue last month, and what was its revenue in 2025?';
    const { ask, file } = await askThenRestart(question, 'alice');
    expect(readFileSync(file, 'utf8')).not.toContain('West');
    expect((await ask(FOLLOW_UP)).status).toBe('clarify');
  });

  it.each([
    [
      'the role has changed',
      ({ project }) => writeFileSync(join(project, 'policies.yaml'), policies({ region: 'West' })),
    ],
    ['its file is damaged', ({ file }) => writeFileSync(file, '{"version":1,')],
    ['it is older than 30 days', ({ file }) => utimesSync(file, 1, 1)],
    [
      'its metric is gone',
      ({ project }) => {
        const model = join(project, 'model/orders.yaml');
        writeFileSync(model, readFileSync(model, 'utf8').replace('revenue', 'takings'));
      },
    ],
  ])('starts anew when %s', async (_, change) => {
    const asked = await askThenRestart('revenue last month');
    change(asked);
    expect(await asked.ask(FOLLOW_UP)).toMatchObject({ status: 'clarify', rows: [] });
  });

  it('loses nothing when a session makes room for another', async () => {
    const carol = await (await serveShop({ sessions: 1 })).as('carol');
    await carol.ask('revenue last month', 'a');
    await carol.ask('how many orders', 'b');
    expect((await carol.ask(FOLLOW_UP, 'a')).rows).toEqual([[11003]]);
  });
});

describe.skipIf(!hasPostgres)('PostgreSQL', () => {
  let postgres;
  beforeAll(async () => void (postgres = await startPostgres()), 60_000);
  afterAll(() => postgres.stop());

  async function spawnServer(project, memory) {
    const args = ['serve', '--demo', '--port', '0', '--model', 'none', '--today', SERVER_TODAY];
    const own = {
      ASKBOOK_MEMORY: memory,
      ASKBOOK_JWT_SECRET: SECRET,
      ASKBOOK_AUDIT: scratchFolder(),
    };
    const options = { cwd: project, env: { ...process.env, ...own } };
    const child = spawn(process.execPath, [layout().bundle, ...args], options);
    onTestFinished(() => void child.kill('SIGKILL'));
    let log = '';
    child.stderr.on('data', (chunk) => (log += chunk));
    const exited = once(child, 'exit');
    const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
    const url = /http:[^,\s]+/.exec(line)?.[0];
    if (!url) throw new Error(log);
    return { ...clientOf(url), stop: () => (child.kill('SIGTERM'), exited) };
  }

  it(
    'lets two processes share threads, approvals and cancelling',
    { timeout: 120_000 },
    async () => {
      const [project, memory] = [writeShop(), await postgres.createDatabase('memory')];
      const [one, two] = await Promise.all([1, 2].map(() => spawnServer(project, memory)));
      const [bob, alice] = [await one.logIn('bob'), await one.logIn('alice')];
      const ask = async (server, question) =>
        (await server.post('/chat', bob, { question, thread: 'a' })).rows;
      expect(await ask(one, 'revenue last month')).toEqual([[83016]]);
      expect(await ask(two, FOLLOW_UP)).toEqual([[34008]]);
      expect(await ask(one, 'only West')).toEqual([[23005]]);
      const kept = await runSql(memory, 'SELECT count(*)::int FROM askbook_memory.checkpoints');
      expect(kept).toEqual([{ count: 1 }]);

      const waiting = await one.stream('/chat', bob, { question: NEEDS_APPROVAL });
      const decision = { approval: (await waiting.until('approval')).approval, decision: 'run' };
      expect((await two.post('/chat/resume', alice, decision)).http).toBe(404);
      expect((await two.post('/chat/resume', bob, decision)).http).toBe(202);
      expect((await waiting.until('answer')).rows).toHaveLength(2);

      const slow = await one.stream('/operations/sql', bob, { sql: SLOW_SQL });
      const { run } = await slow.until('run');
      expect((await two.post('/chat/cancel', alice, { run })).http).toBe(404);
      expect((await two.post('/chat/cancel', bob, { run })).http).toBe(202);
      expect((await slow.until('answer')).status).toBe('cancelled');

      const stopped = await one.stop();
      if (process.platform !== 'win32') expect(stopped).toEqual([0, null]);
      expect(await ask(two, 'only East')).toEqual([[11003]]);
    },
  );

  it("refuses to start where the data's login could read the conversations", async () => {
    const url = await postgres.createDatabase('both');
    await runSql(url, 'CREATE TABLE orders (id int, day date, region text, amount int)');
    await expect(serveShop({ db: [url], env: { ASKBOOK_MEMORY: url } })).rejects.toThrow(
      "other users' conversations",
    );
  });

  it('names what is wrong with the store, without its password', async () => {
    const env = { ASKBOOK_MEMORY: postgres.url.replace(postgres.password, 'mistaken') };
    const error = await serveShop({ env }).catch((thrown) => thrown);
    expect(error.message).toMatch(/cannot be stored: password authentication failed/);
    expect(error.message).not.toContain('mistaken');
  });
});

import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { serverAddress } from '../../../kernel-lib/src/egress/index.js';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { openComm } from '../../support/comm.js';
import { askbook } from '../../support/command-line.js';
import { startTestKernel } from '../../support/kernel.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { stored } from '../access/team.js';
import { jobs } from '../reports/jobs.js';
import { NEEDS_APPROVAL, policies, serveShop, SLOW_SQL, writeShop } from './shop.js';

const accountOf = ({ url }, user) => ({
  ASKBOOK_SERVER: url,
  ASKBOOK_USER: user,
  ASKBOOK_PASSWORD: `${user}-demo`,
});

async function connect(server, env = {}, cwd = scratchFolder()) {
  const session = openSession({ cwd, env: { ...process.env, ...env } });
  onTestFinished(() => session.close());
  const connected = await session.run('connect', { sources: [server.url] });
  return {
    ...{ ...session, connected },
    ask: (question, run) => session.run('ask', { question }, run),
    logIn: (user) => session.run('login', { user }, { askSecret: async () => `${user}-demo` }),
  };
}

async function kernelOn(server, env = {}) {
  const kernel = await startTestKernel({ env });
  onTestFinished(() => kernel.stop());
  await kernel.run(`%connect ${server.url}`);
  return kernel;
}

describe('a kernel that is connected to a server', () => {
  it('asks for the password unseen, and shows neither it nor the token', async () => {
    const kernel = await kernelOn(await serveShop());
    expect((await kernel.run('%ask revenue')).text).toContain('Run %login NAME');
    expect((await kernel.run('%login carol', { allow_stdin: false })).text).toContain(
      'ASKBOOK_TOKEN',
    );
    expect((await kernel.run('%login carol hunter2')).text).toContain('give the name alone');
    const login = kernel.run('%login carol', { allow_stdin: true });
    const { content } = await kernel.waitFor(({ type }) => type === 'input_request');
    expect(content).toMatchObject({
      password: true,
      prompt: expect.stringContaining('carol at http'),
    });
    kernel.send('input_reply', { value: 'carol-demo' }, 'stdin');
    expect((await login).text).toContain('as carol, with the role manager');
    const { text, bundles } = await kernel.run('%ask revenue last month');
    expect(text).toContain('31,007');
    expect(bundles.at(-1)['text/html']).toContain('nothing left the server');
    expect((await kernel.run('%sql SELECT 1')).text).toContain('not permitted');
    expect((await kernel.run('%ask --into r revenue last month')).stderr).toBe('');
    expect(JSON.stringify(kernel.messages) + kernel.log()).not.toMatch(/carol-demo|eyJ/);
    await kernel.run('%logout');
    expect((await kernel.run('%ask revenue')).text).toContain('not logged in');
  });

  it('has variables, completions, Stop and the sidebar, also after the server restarts', async () => {
    const [project, env] = [writeShop(), { ASKBOOK_MEMORY: scratchFolder() }];
    const server = await serveShop({ project, env });
    const kernel = await kernelOn(server, accountOf(server, 'bob'));
    const printed = async (code) => {
      const { stdout, error } = await kernel.run(`console.log(JSON.stringify(${code}))`);
      return error ?? JSON.parse(stdout);
    };
    await kernel.run('%ask --into regions revenue by region last month');
    const total = '(await sql`SELECT sum(revenue) AS n FROM regions`).rows[0].n';
    expect(await printed(total)).toBe(83016);
    expect((await kernel.complete('%sql SELECT * FROM regi')).matches).toContain('regions');
    expect((await kernel.run('%sql --into orders SELECT 1')).stderr).toContain(
      'already has a table',
    );
    const typed = 'sql`SELECT ${2n ** 62n} - ${2n ** 62n - 1n} AS a, year(${new Date(0)}) AS b`';
    expect(await printed(`(await ${typed}).rows`)).toEqual([{ a: 1, b: 1970 }]);
    expect(await printed('await sql`SELECT ${NaN}`')).toContain('finite number');

    const slow = kernel.run(`%sql ${SLOW_SQL}`);
    await sleep(500);
    kernel.send('interrupt_request', {}, 'control');
    expect((await slow).error).toMatch(/interrupt/i);

    await server.close();
    expect((await kernel.run('%ask revenue')).text).toContain('cannot be reached');
    await serveShop({ project, env, port: Number(new URL(server.url).port) });
    expect((await kernel.run('%ask and for the previous year?')).text).toContain('23,005');
    expect(await printed(total)).toBe(83016);
    await kernel.run('%sql --into regions SELECT 5 AS revenue');
    expect(await printed(total)).toBe(5);

    const comm = await openComm(kernel);
    const asking = comm.run('ask', { question: NEEDS_APPROVAL, deferPin: true });
    const { event } = await comm.next((data) => data.event?.kind === 'approval');
    comm.send({ kind: 'decide', approval: event.approval.id, decision: { kind: 'run' } });
    expect((await asking).answer.rows).toHaveLength(2);
    expect((await comm.run('model')).answer).toMatchObject({ status: 'answered', model: null });
  }, 120_000);
});

describe('a session that is connected to a server', () => {
  it("drills, downloads, and gives a sidebar's follow-up with what it follows", async () => {
    const server = await serveShop();
    const { run, ask } = await connect(server, accountOf(server, 'carol'));
    const answer = await ask('revenue by region last month');
    const pieces = [];
    const onEvent = ({ bytes }) => bytes && pieces.push(bytes);
    await run('download', { ...stored(answer), format: 'csv' }, { onEvent });
    expect(Buffer.concat(pieces).toString()).toMatch(/^\ufeffregion,revenue\s+East,31007\s*$/);
    const mark = {
      measure: 'revenue',
      value: 31007,
      keys: [{ column: 'region', cell: 'East', text: 'East' }],
    };
    const { offers } = await run('drill', { ...stored(answer), mark });
    const choice = offers.find(({ kind }) => kind === 'rows').id;
    expect((await run('drill', { ...stored(answer), mark, choice })).rows).toHaveLength(1);
    const { replay } = await run('ask', { question: 'and for the previous year?', deferPin: true });
    expect(replay).toMatchObject({ thread: { length: 2 }, pins: [] });
  });

  it('never waits for an approval that nobody can give, and shows no user the results of another', async () => {
    const server = await serveShop();
    const [bob, alice] = await Promise.all(
      ['bob', 'alice'].map((user) => connect(server, accountOf(server, user))),
    );
    expect(await bob.ask(NEEDS_APPROVAL)).toMatchObject({
      code: 'not-approved',
      withheldSql: expect.stringContaining('SELECT'),
    });
    await bob.bindResult('mine', await bob.ask('revenue'));
    expect((await bob.run('sql', { sql: 'FROM mine' })).rows).toEqual([[117024]]);
    expect((await alice.run('sql', { sql: 'FROM mine' })).code).toBe('unknown-table');
    await bob.unbindResult('mine');
    expect((await bob.run('sql', { sql: 'FROM mine' })).code).toBe('unknown-table');
  });

  it("sends the environment's secrets to their own server alone, and follows no redirect", async () => {
    const server = await serveShop();
    const seen = [];
    const other = createServer((request, response) => {
      seen.push(`${request.url} ${request.headers.authorization}`);
      if (request.url === '/healthz') response.end('{"askbook":1}');
      else response.writeHead(307, { location: `${server.url}/login` }).end();
    }).listen(0, '127.0.0.1');
    await once(other, 'listening');
    onTestFinished(() => other.close());
    const env = { ...accountOf(server, 'bob'), ASKBOOK_TOKEN: await server.logIn('carol') };
    const session = await connect(server, env);
    expect(session.connected.text).toContain('as carol');
    await session.run('connect', { sources: [`http://127.0.0.1:${other.address().port}`] });
    expect((await session.ask('revenue')).code).toBe('not-logged-in');
    expect((await session.run('login', {})).code).toBe('not-logged-in');
    expect(seen).toEqual(['/healthz undefined']);
    expect((await session.logIn('bob')).text).toContain('redirect is never followed');
  });

  it.each([
    ['http://askbook.example', 'plain text'],
    ['https://ann:secret@askbook.example', 'no user, password or token'],
    ['https://askbook.example/?token=1', 'no user, password or token'],
  ])('refuses the address %s', (url, cause) => expect(() => serverAddress(url)).toThrow(cause));

  it('says how to go on when a login expires, and renews one from the environment', async () => {
    const server = await serveShop({ tokenMinutes: 1 });
    const [typed, scheduled] = [
      await connect(server),
      await connect(server, accountOf(server, 'carol')),
    ];
    await typed.logIn('carol');
    await typed.ask('revenue last month');
    vi.setSystemTime(Date.now() + 62_000);
    onTestFinished(() => void vi.useRealTimers());
    expect((await typed.ask('revenue')).text).toMatch(/has expired.*Run %login carol/);
    await typed.logIn('carol');
    expect((await typed.ask('and for the previous year?')).rows).toEqual([[11003]]);
    expect((await scheduled.ask('revenue last month')).rows).toEqual([[31007]]);
  });

  it("writes an analysis's reports here, and goes back to local data", async () => {
    const server = await serveShop({
      project: writeShop({
        ...jobs,
        'policies.yaml':
          'version: 1\nroles: { admin: { operations: all, tables: all } }\nusers: { alice: { role: admin, demoPassword: alice-demo } }',
      }),
    });
    const cwd = scratchFolder({ 'own.csv': 'n\n7\n' });
    const { run } = await connect(server, accountOf(server, 'alice'), cwd);
    const { figures } = await run('analysis', { out: 'here' });
    expect(figures.actionPlan).toBe('here/action-plan.html');
    expect(readFileSync(join(cwd, figures.actionPlan), 'utf8')).toContain('Action Plan');
    expect((await run('connect', { sources: ['missing.csv'] })).status).toBe('failed');
    expect((await run('connect', {})).text).toContain('as alice');
    await run('connect', { sources: ['own.csv'] });
    expect((await run('sql', { sql: 'FROM own' })).rows).toEqual([[7]]);
  });
});

const hasOpenssl = spawnSync('openssl', ['version']).status === 0;

describe('the command line', () => {
  it.skipIf(!hasOpenssl)(
    'hashes a password, logs in with it over TLS, and asks',
    async () => {
      const folder = scratchFolder();
      const [tlsCert, tlsKey] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
      const kind =
        'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
      execFileSync('openssl', [...kind.split(' '), '-keyout', tlsKey, '-out', tlsCert], {
        stdio: 'ignore',
      });
      const hash = execFileSync(process.execPath, [layout().bundle, 'hash-password'], {
        input: 'hal-demo\r\n',
      });
      const more = `  hal: { role: manager, attributes: { region: West }, passwordHash: ${hash} }`;
      const project = writeShop({ 'policies.yaml': policies({ more: more.replace('\n', '') }) });
      const server = await serveShop({ project, demo: false, tlsCert, tlsKey });
      const run = (args, env) => askbook([...args, '--db', server.url], { cwd: folder, env });
      const ask = ['ask', 'revenue last month', '--json'];
      expect((await run(ask)).json().text).toContain('NODE_EXTRA_CA_CERTS');

      const trusting = { NODE_EXTRA_CA_CERTS: tlsCert };
      expect(await run(ask, trusting)).toMatchObject({
        code: 3,
        stdout: expect.stringContaining('askbook login'),
      });
      const token = (await run(['login'], { ...trusting, ...accountOf(server, 'hal') })).stdout;
      const env = { ...trusting, ASKBOOK_SERVER: server.url, ASKBOOK_TOKEN: token };
      expect((await run(ask, env)).json().rows).toEqual([[52009]]);
      expect((await run([...ask, '--today', '2025-03-01'], env)).code).toBe(2);
    },
    120_000,
  );
});

import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { freePort, hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { failureOf, rowsOf, workspace } from './fixtures.js';

const hasOpenssl = spawnSync('openssl', ['version']).status === 0;
const space = workspace();
const open = async (url: string, env = {}) => (await space.open([url], { env })).warehouse;
const isEncrypted = async (warehouse) =>
  (await rowsOf(warehouse, 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()'))[0][0];

describe.skipIf(!hasPostgres)('without TLS', () => {
  const PASSWORD = 'hun:t@r/2?#%\\ é';
  let server, address;

  beforeAll(async () => {
    server = await startPostgres();
    address = `127.0.0.1:${server.port}`;
    await runSql(server.url, `CREATE ROLE ann LOGIN PASSWORD '${PASSWORD}'`);
  });
  afterAll(() => server?.stop());

  test('takes a password from the URL, and keeps it out of sight', async () => {
    const warehouse = await open(
      `postgresql://ann:${encodeURIComponent(PASSWORD)}@${address}/postgres`,
    );
    expect(await isEncrypted(warehouse)).toBe(false);
    expect(inspect([warehouse, await warehouse.diagnose()], { depth: 20 })).not.toContain('hun');
  });

  test('a bare URL takes everything from the variables', async () => {
    const env = {
      PGHOST: '127.0.0.1',
      PGPORT: String(server.port),
      PGUSER: 'ann',
      PGDATABASE: 'postgres',
    };
    const warehouse = await open('postgres://', {
      ...env,
      PGPASSWORD: PASSWORD,
      PGOPTIONS: '-c work_mem=7MB',
    });
    expect(await rowsOf(warehouse, "SELECT user, current_setting('work_mem')")).toEqual([
      ['ann', '7MB'],
    ]);
  });

  test('reads .pgpass, unless others can', async () => {
    const lines = `# ours\r\n*:1:*:ann:wrong\r\n127.0.0.1:*:*:ann:${PASSWORD.replace(/[:\\]/g, '\\$&')}\r\n`;
    const url = `postgres://ann@${address}/postgres`;
    expect((await failureOf(open(url))).problem.remedy).toContain('PGPASSWORD');
    space.write('.pgpass', lines);
    expect(await rowsOf(await open(url), 'SELECT user')).toEqual([['ann']]);
    if (process.platform === 'win32') return;
    const PGPASSFILE = space.write('open-pgpass', lines, 0o644);
    expect((await failureOf(open(url, { PGPASSFILE }))).problem.remedy).toContain('chmod');
  });

  test.each([
    'postgres://ann:hunter2@ADDRESS/postgres',
    'postgres://ann:hunter2@127.0.0.1:CLOSED/postgres',
    'postgres://ann:hunter2@ADDRESS/postgres?sslmode=require',
    'postgres://ann:hunter2@ADDRESS/postgres?sslmod=require',
    'postgres://ann:hunter2@ADDRESS/postgres?channel_binding=require',
    'postgres://ann:hunter2@127.0.0.1:99999/postgres',
    'postgres://ann:hun@ter2#@ADDRESS/postgres',
    'postgres://ann:hun/ter2@ADDRESS/postgres',
    'postgres://ann:12/hunter2@ADDRESS/postgres',
    'postgres://ann:hun?ter2@ADDRESS/postgres',
    'postgres://ann:hunter2%@ADDRESS/postgres',
    'postgres://ann:hunter2',
    'postgres://ADDRESS/postgres?user=ann&password=hun&ter2=x',
    'postgres:/ann:hunter2@ADDRESS/postgres',
    'postgress://ann:hunter2@ADDRESS/postgres',
    'ann:hunter2@ADDRESS',
    'host=127.0.0.1 password = hunter2',
  ])('%s fails without showing the password', async (url) => {
    const closed = String(await freePort());
    const error = await failureOf(open(url.replace('ADDRESS', address).replace('CLOSED', closed)));
    expect(error.problem.code).toMatch(/bad-source|connection-failed/);
    expect(inspect(error, { depth: 20, showHidden: true })).not.toMatch(/hun(?!k)|ter2/);
  });

  test('cannot be combined with another server', async () => {
    expect((await failureOf(space.open([server.url, `${server.url}2`]))).problem.code).toBe(
      'usage',
    );
  });

  /** Stands between client and server, to count round trips and to go silent. */
  async function relay() {
    const state = { silent: false, turns: 0, last: '' };
    const proxy = createServer((client) => {
      const upstream = connect(server.port, '127.0.0.1');
      for (const [from, to, side] of [
        [client, upstream, 'client'],
        [upstream, client, 'server'],
      ]) {
        from.on('error', () => {}).on('close', () => to.destroy());
        from.on('data', (bytes) => {
          if (side === 'client' && state.last !== side) state.turns += 1;
          state.last = side;
          if (!state.silent) to.write(bytes);
        });
      }
    }).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    onTestFinished(() => void proxy.close());
    return { state, url: server.url.replace(`:${server.port}`, `:${proxy.address().port}`) };
  }

  test('a query takes one round trip', async () => {
    const { state, url } = await relay();
    const warehouse = await open(url);
    await warehouse.catalog();
    state.turns = 0;
    await rowsOf(warehouse, "SELECT 1, 'a', now(), 1.5");
    expect(state.turns).toBe(1);
  });

  test('a silent network ends in a timeout, and the next query connects again', async () => {
    const { state, url } = await relay();
    const warehouse = await open(url);
    state.silent = true;
    expect((await failureOf(rowsOf(warehouse, 'SELECT 1', { timeoutMs: 50 }))).problem.code).toBe(
      'timeout',
    );
    const opening = space.open([url], { signal: AbortSignal.timeout(50) });
    expect((await failureOf(opening)).name).toBe('TimeoutError');
    state.silent = false;
    expect(await rowsOf(warehouse, 'SELECT 1')).toEqual([[1]]);
  });
});

describe.skipIf(!hasPostgres || !hasOpenssl)('with TLS, for the name localhost', () => {
  let server;
  const urlOf = (host: string, query: string) =>
    `${server.url.replace('127.0.0.1', host)}?${query}`;

  function certificate(name: string) {
    const [cert, key] = ['crt', 'key'].map((kind) => join(space.root, `${name}.${kind}`));
    const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost'.split(' ');
    spawnSync('openssl', [...request, '-out', cert, '-keyout', key]);
    return { cert: readFileSync(cert, 'utf8'), key: readFileSync(key, 'utf8') };
  }

  beforeAll(async () => {
    certificate('stranger');
    server = await startPostgres({ tls: certificate('server') });
  });
  afterAll(() => server?.stop());

  test.each([
    ['127.0.0.1', '', true],
    ['127.0.0.1', 'sslmode=disable', false],
    ['127.0.0.1', 'sslmode=allow', false],
    ['127.0.0.1', 'sslmode=require&channel_binding=require', true],
    ['127.0.0.1', 'sslmode=verify-ca&sslrootcert=server.crt', true],
    ['localhost', 'sslmode=verify-full&sslrootcert=server.crt', true],
  ])('connects to %s with "%s"', async (host, query, encrypted) => {
    expect(await isEncrypted(await open(urlOf(host, query)))).toBe(encrypted);
  });

  test.each([
    ['localhost', 'sslmode=require&sslrootcert=stranger.crt'],
    ['localhost', 'sslmode=verify-ca&sslrootcert=stranger.crt'],
    ['localhost', 'sslmode=verify-ca'],
    ['localhost', 'sslmode=verify-full'],
    ['localhost', 'sslrootcert=system'],
    ['localhost', 'sslmode=require&sslrootcert=missing.crt'],
    ['127.0.0.1', 'sslmode=verify-full&sslrootcert=server.crt'],
  ])('refuses %s with "%s"', async (host, query) => {
    expect((await failureOf(open(urlOf(host, query)))).problem.remedy).toContain('sslrootcert');
  });

  test('PGSSLMODE counts, and the URL overrides it', async () => {
    const env = { PGSSLMODE: 'disable' };
    expect(await isEncrypted(await open(server.url, env))).toBe(false);
    expect(await isEncrypted(await open(urlOf('127.0.0.1', 'sslmode=require'), env))).toBe(true);
  });
});

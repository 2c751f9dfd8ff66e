import { execFile, spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import {
  chownSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { rename } from 'node:fs/promises';
import { createServer } from 'node:net';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

const PASSWORD = 'throwaway-secret';
const program = (name: string) => (process.platform === 'win32' ? `${name}.exe` : name);

function versionsIn(parent: string, prefix = '') {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) => name.startsWith(prefix))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name, 'bin'));
}

const binaries = [
  process.env.ASKBOOK_POSTGRES_BIN,
  ...(process.env.PATH ?? '').split(delimiter),
  spawnSync('pg_config', ['--bindir'], { encoding: 'utf8' }).stdout?.trim(),
  ...versionsIn('/usr/lib/postgresql'),
  ...versionsIn('/usr', 'pgsql-'),
  ...versionsIn('/opt/homebrew/opt', 'postgresql'),
  ...versionsIn('/usr/local/opt', 'postgresql'),
  ...versionsIn('/Applications/Postgres.app/Contents/Versions'),
  ...versionsIn('C:\\Program Files\\PostgreSQL'),
].find(
  (folder) =>
    folder &&
    ['initdb', 'postgres', 'pg_ctl'].every((name) => existsSync(join(folder, program(name)))),
);

const MISSING = 'No PostgreSQL server is installed. Install one, or set ASKBOOK_POSTGRES_BIN.';
if (!binaries && process.env.CI) throw new Error(MISSING);

/** False where suites should skip. In CI a missing server is an error instead. */
export const hasPostgres = Boolean(binaries);

/** PostgreSQL refuses to run as root. */
function serverUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(spawnSync('id', [flag, 'nobody']).stdout.toString());
  return { uid: id('-u'), gid: id('-g') };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Runs set-up SQL, which may be several statements, and returns the rows of the last. */
export async function runSql(url: string, sql: string) {
  const client = new pg.Client({ connectionString: url, ssl: false });
  await client.connect();
  try {
    return [await client.query(sql)].flat().at(-1)!.rows;
  } finally {
    await client.end();
  }
}

/** initdb takes a second, so a run of tests calls it once, and every later server gets a copy. */
async function makeCluster(data: string, own: (path: string) => void, initdb) {
  const kept = process.env.ASKBOOK_TEST_CLUSTER;
  if (kept && existsSync(kept)) {
    cpSync(kept, data, { recursive: true });
    for (const path of ['', ...readdirSync(data, { recursive: true })]) own(join(data, path));
    return;
  }
  await initdb();
  if (!kept) return;
  const draft = `${kept}-${randomUUID()}`;
  cpSync(data, draft, { recursive: true });
  // Another worker may have been quicker.
  await rename(draft, kept).catch(() => undefined);
}

/** Starts a throwaway server on loopback. `url` is its superuser's, with a password. */
export async function startPostgres(options: { tls?: { cert: string; key: string } } = {}) {
  if (!binaries) throw new Error(MISSING);
  const user = serverUser();
  const folder = mkdtempSync(join(tmpdir(), 'askbook-pg-'));
  const own = (path: string) => user && chownSync(path, user.uid, user.gid);
  const file = (name: string, text: string) => {
    writeFileSync(join(folder, name), text, { mode: 0o600 });
    own(join(folder, name));
    return join(folder, name);
  };
  const as = { ...user, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };
  const data = join(folder, 'data');
  const run = (name: string, ...args: string[]) =>
    promisify(execFile)(join(binaries, program(name)), ['-D', data, ...args], as);
  own(folder);
  const login = ['-U', 'postgres', '-A', 'scram-sha-256', '--pwfile', file('password', PASSWORD)];
  await makeCluster(data, own, () =>
    run('initdb', ...login, '-E', 'UTF8', '--no-locale', '--no-sync', '--wal-segsize=1'),
  );

  const port = await freePort();
  const settings = {
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: '',
    fsync: 'off',
    shared_buffers: '32MB',
    ...(options.tls && {
      ssl: 'on',
      ssl_cert_file: file('server.crt', options.tls.cert),
      ssl_key_file: file('server.key', options.tls.key),
    }),
  };
  const flags = Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  let server, exited;
  const kill = () => server.kill('SIGQUIT');
  process.once('exit', kill);
  function start() {
    server = spawn(join(binaries!, program('postgres')), ['-D', data, ...flags], {
      ...as,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    exited = once(server, 'exit');
    return new Promise<void>((resolve, reject) => {
      let log = '';
      server.stderr.on('data', (chunk) => {
        log = (log + chunk).slice(-10_000);
        if (log.includes('ready to accept connections')) resolve();
      });
      exited.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)), reject);
    });
  }
  async function halt(mode: 'fast' | 'immediate') {
    if (server.exitCode === null) await run('pg_ctl', 'stop', '-m', mode, '--no-wait');
    await exited;
  }
  await start();

  const urlOf = (database: string) =>
    `postgres://postgres:${PASSWORD}@127.0.0.1:${port}/${database}`;
  const url = urlOf('postgres');
  return {
    url,
    port,
    password: PASSWORD,
    /** Makes an empty database, and returns its URL. */
    async createDatabase(name: string) {
      await runSql(url, `CREATE DATABASE ${pg.escapeIdentifier(name)}`);
      return urlOf(encodeURIComponent(name));
    },
    /** Shuts it down, in order or as in a crash. `start` brings it back with its data. */
    halt,
    start,
    async stop() {
      process.off('exit', kill);
      await halt('immediate');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type PostgresServer = Awaited<ReturnType<typeof startPostgres>>;

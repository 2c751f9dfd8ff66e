import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse, stringify } from 'yaml';
import { freePort } from './postgres.js';

const PACKAGED_SETTINGS = '/usr/share/doc/searx/examples/settings.yml';

export const hasSearx = spawnSync('sh', ['-c', 'command -v searx-run']).status === 0;

const FILL = `import json, sqlite3, sys
with sqlite3.connect(sys.argv[1]) as db:
    db.execute('CREATE TABLE pages (topic, url, title, content)')
    db.executemany('INSERT INTO pages VALUES (:topic, :url, :title, :content)', json.load(sys.stdin))`;

/**
 * A real searx on loopback. Its only engines read a SQLite file: `pages` finds each page whose topic
 * is in the query, and `broken` crashes on a query that says "outage".
 */
export async function startSearx(pages) {
  const folder = mkdtempSync(join(tmpdir(), 'askbook-searx-'));
  const database = join(folder, 'pages.db');
  execFileSync('python3', ['-c', FILL, database], { input: JSON.stringify(pages) });
  const local = (name, query_str) => ({
    name,
    shortcut: name,
    engine: 'sqlite',
    categories: 'general',
    database,
    query_str,
  });
  const port = await freePort();
  const packaged = parse(readFileSync(PACKAGED_SETTINGS, 'utf8'), {
    uniqueKeys: false,
    maxAliasCount: -1,
  });
  const settings = {
    ...packaged,
    server: { ...packaged.server, port, bind_address: '127.0.0.1', secret_key: 'throwaway' },
    // In place of all the packaged engines, which reach outward.
    engines: [
      local('pages', 'SELECT url, title, content FROM pages WHERE instr(lower(:query), topic)'),
      local('broken', "SELECT 1 FROM pages WHERE instr(:query, 'outage') AND json(:query)"),
    ],
  };
  writeFileSync(join(folder, 'settings.yml'), stringify(settings, { version: '1.1' }));
  const server = spawn('searx-run', {
    cwd: folder,
    env: { PATH: process.env.PATH, SEARX_SETTINGS_PATH: join(folder, 'settings.yml') },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  server.stderr.on('data', (chunk) => (log += chunk));
  const exited = once(server, 'exit');
  const kill = () => server.kill();
  process.once('exit', kill);
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/robots.txt`).catch(() => undefined))) {
    if (server.exitCode !== null) throw new Error(`searx did not start:\n${log}`);
    await sleep(100);
  }
  return {
    url,
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

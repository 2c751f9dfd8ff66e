// Runs the examples that need PostgreSQL or an Askbook server, on one that the test starts.
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { askbookInProcess } from '../../support/command-in-process.js';
import { startTestKernel } from '../../support/kernel.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { examplesOf, PAGES, root } from './manual.js';
import { terminal } from './terminal.js';

const hasShell = process.platform !== 'win32';
const marked = (page, service) => examplesOf(page).filter((example) => example.needs === service);

/** The texts of a page's examples, with the test's own address in place of each that they name. */
const textsOf = (page, service, address?) =>
  marked(`docs/${page}.md`, service).map(({ text }) => text.replace(/\w+:\/\/\S+/g, () => address));

function folderWithRetail() {
  const folder = scratchFolder();
  const filter = (path) => !path.endsWith('.askbook');
  cpSync(join(root, 'semantic/retail'), join(folder, 'semantic/retail'), {
    recursive: true,
    filter,
  });
  return folder;
}

test('no such example is new to the tests below', () => {
  const all = PAGES.flatMap((page) =>
    examplesOf(page).flatMap((example) =>
      /^(postgres|server)$/.test(example.needs) ? `${page} ${example.needs}` : [],
    ),
  );
  expect(all).toEqual([
    ...['command-line', 'configuration', 'read-only', 'roles'].map(
      (it) => `docs/${it}.md postgres`,
    ),
    ...Array(6).fill('docs/serving.md server'),
  ]);
});

describe.skipIf(!hasPostgres || !hasShell)('with PostgreSQL', () => {
  let postgres, shop;
  beforeAll(async () => {
    postgres = await startPostgres();
    shop = await postgres.createDatabase('shop');
    await runSql(
      shop,
      `CREATE SCHEMA sales;
       CREATE TABLE sales.visits AS SELECT unnest(ARRAY['1.13.4', '1.13.5']) AS app_version`,
    );
  });
  afterAll(() => postgres?.stop());

  test('an example is seeded, and its roles get logins', async () => {
    const url = await postgres.createDatabase('retail');
    const folder = folderWithRetail();
    const [seed] = textsOf('command-line', 'postgres', url);
    expect(await terminal(folder).run(seed)).toMatch(/Copied \d+ tables/);
    const [grants] = textsOf('roles', 'postgres', url);
    const [{ setting }] = await runSql(url, "SELECT setting FROM pg_config WHERE name = 'BINDIR'");
    const PATH = [setting, process.env.PATH].join(delimiter);
    await terminal(join(folder, 'semantic/retail'), { ADMIN_URL: url, PATH }).run(grants);
    const asManager =
      'SET ROLE askbook_regional_manager_east; SELECT count(DISTINCT region_id) FROM stores';
    expect(await runSql(url, asManager)).toEqual([{ count: '1' }]);
  });

  test('a project reads within its scope', async () => {
    const [settings] = textsOf('configuration', 'postgres', shop);
    const cwd = scratchFolder({ 'askbook.yaml': settings });
    const asked = await askbookInProcess(['sql', 'SELECT * FROM sales.visits', '--json'], { cwd });
    expect(asked.json()).toMatchObject({ rows: [['1.13.5']] });
  });

  test('the reader can read, and not write', async () => {
    await runSql(shop, textsOf('read-only', 'postgres')[0]);
    const asReader = (sql) => runSql(shop, `SET ROLE askbook_reader; ${sql}`);
    expect(await asReader('SELECT * FROM sales.visits')).toHaveLength(2);
    await expect(asReader('DELETE FROM sales.visits')).rejects.toThrow('permission denied');
  });
});

test.skipIf(!hasShell)('the demo server answers a notebook, a script and curl', async () => {
  const shell = terminal(folderWithRetail());
  const server = shell.start(`exec ${textsOf('serving', 'server')[0]} --port 0`);
  const closed = once(server, 'close');
  onTestFinished(async () => void (server.kill(), await closed));
  let said = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (it) => (said += it));
  const kernel = await startTestKernel();
  onTestFinished(kernel.stop);
  await vi.waitFor(() => expect(said).toContain('in demo mode'), 60_000);
  const [url] = /(?<=serves at )[^,]+/.exec(said);
  // The two between need a certificate and a public address, and an outside issuer.
  const [, cell, , , script, curl] = textsOf('serving', 'server', url);

  const asked = kernel.run(cell, { allow_stdin: true });
  await Promise.race([asked, kernel.waitFor(({ type }) => type === 'input_request')]);
  kernel.send('input_reply', { value: 'carol-demo' }, 'stdin');
  const { text } = await asked;
  const [figure] = /\d{1,3}(,\d{3})+/.exec(text) ?? expect.unreachable(text);

  const printed = await shell.run(`${script}\n${curl}`, 'carol-demo\n');
  expect(printed).toContain(figure);
  expect(printed).toContain('"status":"answered"');
});

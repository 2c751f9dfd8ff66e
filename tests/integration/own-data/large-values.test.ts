import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Workspace } from '../../../kernel-lib/src/session/workspace.js';
import { askbook } from '../../support/command-line.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { duckDbFile } from './projects.js';

test('a large table is scanned for a rare value, but not for values too many to hold', async () => {
  const db = await duckDbFile(`CREATE TABLE visits AS
    SELECT if(n = 1099999, 'kiosk', 'web') AS channel, 'r' || n AS receipt FROM range(1100000) AS t(n)`);
  const workspace = new Workspace({ db: [db], model: 'none' });
  onTestFinished(() => workspace.close());
  const { grounder, model } = await (await workspace.subject()).knowledge();
  const { warehouse } = await workspace.connection();
  const [run, asked] = [warehouse.run.bind(warehouse), []];
  warehouse.run = (query, signal) => (asked.push(query.writtenSql), run(query, signal));
  await grounder.prepare();

  const [channel, receipt] = model.cubes[0].dimensions.map((it) => grounder.values.valuesOf(it));
  expect([channel.values.toSorted(), channel.complete]).toEqual([['kiosk', 'web'], true]);
  expect([receipt.values.length, receipt.complete]).toEqual([10_000, false]);
  expect(asked).toContain('SELECT DISTINCT channel FROM visits');
  expect(asked).not.toContain('SELECT DISTINCT receipt FROM visits');
});

test("a large table's few values are kept for the next process, unless they are personal", async () => {
  const db = await duckDbFile(`CREATE TABLE visits AS
    SELECT if(n % 4 = 0, 'kiosk', 'web') AS channel, 'u' || n % 3 || '@example.com' AS email,
      'receipt' || n % 500 AS receipt FROM range(1100000) AS t(n)`);
  const cwd = scratchFolder();
  const args = ['ask', 'how many visits were at the kiosk', '--db', db, '--json'];
  const ask = async () => (await askbook(args, { cwd, env: { ASKBOOK_CACHE: cwd } })).json().rows;
  expect([await ask(), await ask()]).toEqual([[[275_000]], [[275_000]]]);
  const folder = join(cwd, 'inferred');
  const kept = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  expect(kept.join()).toContain('kiosk');
  expect(kept.join()).not.toMatch(/example\.com|receipt\d/);
});

import { expect, onTestFinished, test } from 'vitest';
import { Workspace } from '../../../kernel-lib/src/session/workspace.js';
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

import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { askbook } from '../../support/command-line.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const STORES = 'store_id,region\n1,North\n2,South\n';
const TOTALS = [
  ['North', 12],
  ['South', 3],
];

function shop() {
  const cwd = scratchFolder({
    'data/stores.csv': STORES,
    'data/sales.csv': 'sale_id,store_id,amount\n1,1,5\n2,1,7\n3,2,3\n',
  });
  const folder = join(cwd, 'cache', 'inferred');
  const env = { ASKBOOK_CACHE: join(cwd, 'cache') };
  const args = ['ask', 'total amount by region', '--db', 'data', '--json'];
  return {
    cwd,
    ask: async () => (await askbook(args, { cwd, env })).json(),
    kept: () => (existsSync(folder) ? readdirSync(folder) : []).map((name) => join(folder, name)),
  };
}

test('a new process reuses the inferred model, which holds no value, until it or a file changes', async () => {
  const { cwd, ask, kept } = shop();
  expect((await ask()).rows).toEqual(TOTALS);
  const [file] = kept();
  const written = statSync(file).mtimeMs;
  expect(readFileSync(file, 'utf8')).not.toMatch(/North|South/);
  expect((await ask()).rows).toEqual(TOTALS);
  expect([kept(), statSync(file).mtimeMs]).toEqual([[file], written]);

  // A damaged model is inferred again.
  const whole = readFileSync(file, 'utf8');
  writeFileSync(file, whole.replace('"sum"', '"max"'));
  expect((await ask()).rows).toEqual(TOTALS);
  expect(readFileSync(file, 'utf8')).toBe(whole);

  // Of the same size, but its key now repeats: the old join would count store 1's sales twice.
  writeFileSync(join(cwd, 'data/stores.csv'), STORES.replace('2,', '1,'));
  expect((await ask()).rows).toEqual([]);
});

import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from 'vitest';
import { openBookshop } from '../../support/bookshop.js';
import { scratchFolder } from '../../support/scratch-folder.js';

async function openShop(options = {}) {
  const file = join(scratchFolder(), 'shop.duckdb');
  const instance = await DuckDBInstance.create(file);
  const connection = await instance.connect();
  await connection.run(`CREATE SCHEMA archive;
    CREATE TABLE invoices AS FROM (VALUES (1, 10), (2, 20)) AS t (id, amount);
    CREATE TABLE archive.invoices AS FROM (VALUES (1, 1), (2, 2), (3, 4)) AS t (id, amount)`);
  connection.closeSync();
  instance.closeSync();
  return openBookshop({ db: [file], ...options });
}

test.each([
  ['how many invoices', [[2], [3]]],
  ['total amount of invoices', [[30], [7]]],
])('%s: a name that two schemas have is asked back', async (question, figures) => {
  const { ask } = await openShop();
  const { status, choices } = await ask(question);
  expect(status).toBe('clarify');
  const rows = [];
  for (const choice of choices) rows.push(...(await ask(choice)).rows);
  expect(rows).toHaveLength(2);
  expect(rows).toEqual(expect.arrayContaining(figures));
});

test('the schema settles it', async () => {
  const { ask } = await openShop();
  expect((await ask('how many archive.invoices')).rows).toEqual([[3]]);
  expect((await ask('how many main invoices')).rows).toEqual([[2]]);
});

test('a model is not left to take the one on the search path', async () => {
  const { ask, model } = await openShop({ replies: [] });
  expect(await ask('which invoices look suspicious')).toMatchObject({
    status: 'clarify',
    choices: expect.arrayContaining(['which archive invoices look suspicious']),
  });
  expect(model.requests).toEqual([]);
});

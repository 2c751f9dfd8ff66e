import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { makeShop, ORDERS } from './shop.js';
import { answered } from './writes.js';
import { writeDuckDb } from '../../support/duckdb-file.js';

const REVENUE = { question: 'revenue' };
const NEW_ORDER = "INSERT INTO orders VALUES (4, '2026-03-01', 'East', 800)";
const HELD = {
  code: 'bad-source',
  text: expect.stringMatching(/Another program has .*shop\.duckdb open for writing\. Close it/),
};

/** Another program, which adds an order and keeps the file open. Nothing if it is locked out. */
async function startWriter(file) {
  const script = `require('@duckdb/node-api').DuckDBInstance.create(process.argv[1]).then(async (db) => {
    const connection = await db.connect();
    await connection.run(process.argv[2]);
    process.stdin.resume().on('end', () => (connection.closeSync(), db.closeSync()));
    console.log('written');
  })`;
  const child = spawn(process.execPath, ['-e', script, file, NEW_ORDER], { cwd: layout().root });
  const exited = once(child, 'exit');
  const close = () => (child.stdin.destroy(), exited);
  onTestFinished(close);
  return Promise.race([once(child.stdout, 'data').then(() => ({ close })), exited.then(() => {})]);
}

test('two kernels read one file, and keep all of their pins, checks and records', async () => {
  const shop = await makeShop();
  const kernels = await Promise.all([shop.startKernel(), shop.startKernel()]);
  const work = async (kernel, side) => {
    for (let round = 0; round < 4; round++) {
      const floor = 100 + 2 * round + side;
      const cells = [
        [`%ask revenue of orders with an amount over ${floor}`, /\b600\b/],
        [`%verify --question "what is riddle ${floor}?" SELECT ${floor}`, /Saved/],
        [
          `%check --save { name: c${floor}, kind: nulls, table: orders, column: day, red: 5% }`,
          /Saved/,
        ],
        ['%check', /green/],
      ];
      for (const [code, said] of cells) expect((await kernel.run(code)).text).toMatch(said);
    }
  };
  await Promise.all(kernels.map(work));

  const count = (name, pattern) => new Set(shop.read(name).match(pattern)).size;
  expect([
    count('askbook.pins.yaml', /question: .*/g),
    count('verified.yaml', /question: .*/g),
    count('checks.yaml', /name: c\d+/g),
    Object.keys(shop.snapshot()).filter((name) => name.endsWith('.json')).length,
  ]).toEqual([8, 8, 8, 8]);
  const session = shop.open();
  const log = await answered(session, 'audit', { limit: 100 });
  expect([log.rows.length, log.notices]).toEqual([32, []]);
  expect((await answered(session, 'ask', REVENUE)).rows).toEqual([[700]]);
});

test('a file that another program is writing is read once that has finished', async () => {
  const shop = await makeShop();
  const writer = await startWriter(shop.path('shop.duckdb'));
  const session = shop.open();
  expect(await session.run('ask', REVENUE)).toMatchObject(HELD);
  await writer.close();
  expect((await answered(session, 'ask', REVENUE)).rows).toEqual([[1500]]);
});

// These systems drop a process's lock on a file when it closes any handle on it.
test.skipIf(process.platform === 'win32')('a write that gets past the lock is seen', async () => {
  const shop = await makeShop({ 'targets.csv': 'target\n5\n' });
  const session = shop.open();
  await answered(session, 'ask', REVENUE);
  expect(await startWriter(shop.path('shop.duckdb'))).toBeUndefined();
  await answered(session, 'load', { files: ['targets.csv'] });
  await answered(session, 'ask', REVENUE);
  const writer = await startWriter(shop.path('shop.duckdb'));
  expect(await session.run('ask', REVENUE)).toMatchObject(HELD);
  await writer.close();
  expect((await answered(session, 'ask', REVENUE)).rows).toEqual([[1500]]);
});

test.skipIf(process.platform === 'win32')('so is a new file in the place of the old', async () => {
  const shop = await makeShop();
  const session = shop.open();
  await session.bindResult('earlier', await answered(session, 'ask', REVENUE));
  await writeDuckDb(shop.path('next.duckdb'), `${ORDERS}; ${NEW_ORDER}`);
  renameSync(shop.path('next.duckdb'), shop.path('shop.duckdb'));
  expect((await answered(session, 'ask', REVENUE)).rows).toEqual([[1500]]);
  expect((await answered(session, 'sql', { sql: 'FROM earlier' })).rows).toEqual([[700]]);
  rmSync(shop.path('shop.duckdb'));
  const { notices } = await answered(session, 'ask', REVENUE);
  expect(notices).toContain('shop.duckdb has gone, and its tables are as they were before.');
});

import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { expectNextQuestion, makeShop } from './shop.js';
import { hasSizeLimit, sizeLimited, withSizeLimit } from './size-limit.js';
import { smallDisk } from './small-disk.js';
import { answered, NOTES, PART, shopToWriteIn, WRITES } from './writes.js';

const NO_ROOM = /There is no room on the disk for .*Free some space/;
const NOT_PINNED = /^(?=[^]*\b400\b)[^]*not pinned.*disk is full.*Free some space/;
const full = (text = NO_ROOM) => ({ code: 'disk-full', text: expect.stringMatching(text) });

function setVariable(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

describe('on a disk that is full', () => {
  test.for(WRITES)('$kind is refused, and written once there is room', async (write, context) => {
    const disk = smallDisk(context);
    const shop = await shopToWriteIn(disk.folder);
    await write.prepare?.(shop);
    const before = shop.snapshot();
    const session = shop.open({ ...write.options, env: { ASKBOOK_AUDIT: 'off' } });
    disk.fill(PART);
    expect(await session.run(...write.operation)).toMatchObject(full());
    expect(shop.snapshot()).toEqual(before);
    disk.free();
    await answered(session, ...write.operation);
    await write.verify(shop);
  });

  test('a kernel answers, says what it did not keep, and keeps its pins', async (context) => {
    const disk = smallDisk(context);
    const shop = await makeShop({ 'askbook.pins.yaml': `${NOTES}pins: []\n` }, disk.folder);
    const kernel = await shop.startKernel();
    await expectNextQuestion(kernel);
    const before = shop.snapshot();
    disk.fill(PART);
    expect((await kernel.run('%ask revenue in the East')).text).toMatch(NOT_PINNED);
    expect(shop.snapshot()).toEqual(before);
    disk.free();
    expect((await kernel.run('%ask revenue in the East')).text).not.toContain('not pinned');
    expect(shop.read('askbook.pins.yaml').match(/question: /g)).toHaveLength(2);
  });

  test('nothing is answered that a required audit log cannot record', async (context) => {
    const disk = smallDisk(context);
    const session = (await makeShop()).open({ env: { ASKBOOK_AUDIT: join(disk.folder, 'log') } });
    await answered(session, 'sql', { sql: 'SELECT 1' });
    disk.fill();
    expect(await session.run('sql', { sql: `SELECT '${NOTES}'` })).toMatchObject({
      code: 'audit-failed',
      rows: [],
      text: expect.stringMatching(/no space left on device.*ASKBOOK_AUDIT/),
    });
    disk.free();
    await answered(session, 'sql', { sql: 'SELECT 2' });
    expect((await answered(session, 'audit', {})).rows).toHaveLength(2);
  });

  test('a folder is not loaded without the file that had no room', async (context) => {
    const disk = smallDisk(context);
    const rows = Array.from({ length: 3000 }, (_, at) => `Café ${at};1,5\r\n`).join('');
    const shop = await makeShop({
      'data/a.csv': 'id\n1\n',
      'data/b.csv': Buffer.from(`name;amount\r\n${rows}`, 'latin1'),
    });
    setVariable('TMPDIR', disk.folder);
    const session = shop.open({ db: ['data'] });
    const total = { sql: 'SELECT sum(amount) FROM b' };
    disk.fill(4 * PART);
    expect(await session.run('sql', total)).toMatchObject(full(/b\.csv.*TMPDIR/));
    disk.free();
    expect((await answered(session, 'sql', total)).rows).toEqual([[4500]]);
  });

  test('the script of generated data is not blamed', async (context) => {
    const disk = smallDisk(context);
    const files = {
      'askbook.yaml': 'generate: data.sql\n',
      'data.sql': 'CREATE TABLE t AS SELECT 7',
    };
    const session = (await makeShop(files)).open();
    setVariable('ASKBOOK_CACHE', disk.folder);
    disk.fill(PART);
    expect(await session.run('sql', { sql: 'FROM t' })).toMatchObject(full(/ASKBOOK_CACHE/));
    disk.free();
    expect((await answered(session, 'sql', { sql: 'FROM t' })).rows).toEqual([[7]]);
  });
});

describe.skipIf(!hasSizeLimit)('when a file can grow no further', () => {
  const run = (shop, command, more = {}) =>
    withSizeLimit(PART, command, { cwd: shop.folder, env: shop.env, ...more });
  const FAILED = { code: 1, said: expect.stringMatching(NO_ROOM) };

  test('it is not replaced by its first part', async () => {
    const shop = await shopToWriteIn();
    const before = shop.snapshot();
    const { command, operation, verify } = WRITES.find(({ kind }) => kind === 'verified.yaml');
    expect(await run(shop, command)).toMatchObject(FAILED);
    expect(shop.snapshot()).toEqual(before);
    await answered(shop.open(), ...operation);
    await verify(shop);
  });

  test('a kernel answers, says what it did not keep, and keeps its pins', async () => {
    const shop = await makeShop({ 'askbook.pins.yaml': `${NOTES}pins: []\n` });
    await answered(shop.open(), 'ask', { question: 'revenue in the West' });
    const before = shop.snapshot();
    const kernel = await shop.startKernel({ command: sizeLimited(PART, ['kernel']) });
    expect((await kernel.run('%ask revenue in the East')).text).toMatch(NOT_PINNED);
    expect(shop.snapshot()).toEqual(before);
    await expectNextQuestion(kernel);
    await answered(shop.open(), 'ask', { question: 'revenue in the East' });
    expect(shop.read('askbook.pins.yaml').match(/question: /g)).toHaveLength(2);
  });

  test('nothing is answered that a required audit log cannot record', async () => {
    const shop = await makeShop();
    const env = { ...shop.env, ASKBOOK_AUDIT: shop.path('audit') };
    const session = shop.open({ env });
    await answered(session, 'sql', { sql: 'SELECT 1' });
    const { code, said } = await run(shop, ['sql', '--json', `SELECT '${NOTES}'`], { env });
    expect(JSON.parse(said)).toMatchObject({
      code: 'audit-failed',
      rows: [],
      text: expect.stringContaining('ASKBOOK_AUDIT'),
    });
    expect(code).toBe(1);
    await answered(session, 'sql', { sql: 'SELECT 2' });
    expect((await answered(session, 'audit', {})).rows).toHaveLength(2);
  });

  test('a command whose output goes to it fails', async () => {
    const shop = await makeShop();
    const stdout = openSync(shop.path('rows.json'), 'w');
    onTestFinished(() => closeSync(stdout));
    expect(await run(shop, ['sql', '--json', 'FROM range(5000)'], { stdout })).toMatchObject(
      FAILED,
    );
  });

  test('an executed notebook stays whole as far as it ran, and holds no password', async () => {
    const cell = (source, at) => ({
      ...{ id: `cell-${at}`, cell_type: 'code', source, outputs: [], execution_count: null },
      metadata: { tags: at === 0 ? ['parameters'] : [] },
    });
    const cells = ["const url = '';", '%sql SELECT 6 * 7', "console.log('x'.repeat(50_000))"];
    const kernelspec = { name: 'askbook', display_name: 'Askbook', language: 'typescript' };
    const notebook = { nbformat: 4, nbformat_minor: 5, metadata: { kernelspec } };
    const shop = await makeShop({
      'a.ipynb': JSON.stringify({ ...notebook, cells: cells.map(cell) }),
    });
    const command = ['run', 'a.ipynb', '-p', 'url', 'postgres://ann:hunter2"é@db.invalid/shop'];
    const ended = await withSizeLimit(10 * PART, command, { cwd: shop.folder, env: shop.env });
    expect(ended).toMatchObject(FAILED);
    const executed = shop.read('a.executed.ipynb');
    expect(JSON.stringify(JSON.parse(executed).cells.at(-2).outputs)).toContain('42');
    expect(executed).not.toContain('hunter2');
  });
});

import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { prepareKernel, startTestKernel } from '../../support/kernel.js';

const ENDLESS =
  'select count(*) from range(1000000000) a, range(1000000000) b where a.range + b.range = -1';
const started = (kernel, { id }) =>
  kernel.waitFor(
    (m) => m.parent === id && /^(stream|display_data|input_request|error)$/.test(m.type),
  );

describe.skipIf(process.platform === 'win32')('interrupt', () => {
  let kernel;
  beforeAll(async () => {
    kernel = await startTestKernel();
    await kernel.run('let kept = 41; const seen = { ticks: 0 }');
  });
  afterAll(() => kernel.stop());

  const ways = {
    signal: () => kernel.child.kill('SIGINT'),
    message: () => kernel.request('interrupt_request', {}, 'control'),
  };
  describe.each(Object.keys(ways))('by %s', (way) => {
    test.each([
      'console.log(1); while (true) {}',
      'for (let i = 0; ; i++) if (i % 1000 === 0) console.log(i)',
      'console.log(1); await new Promise(() => {})',
      'console.log(1); while (true) { try { await 0 } catch {} }',
      'await input()',
      `%sql ${ENDLESS}`,
      `await sql\`${ENDLESS}\``,
      `sql\`${ENDLESS}\``,
    ])('stops %s', async (code) => {
      const cell = kernel.run(code, { allow_stdin: true });
      await started(kernel, cell);
      await ways[way]();
      expect(await cell).toMatchObject({
        error: 'Interrupted: The cell was interrupted.',
        shown: [],
        stderr: '',
      });
      expect((await kernel.run('%sql select 1\nkept + 1')).text).toBe('42');
    });
  });

  test('leaves no loop running behind the notebook', async () => {
    const pause = 'await new Promise((done) => setTimeout(done, 5))';
    const cell = kernel.run(`console.log(1); while (true) { ${pause}; seen.ticks++ }`);
    await started(kernel, cell);
    ways.signal();
    await cell;
    const after = await kernel.run(
      `const before = seen.ticks; for (const _ of '123456') ${pause}; seen.ticks - before`,
    );
    expect(after.text).toBe('0');
  });
});

// In this order, so that the compiler is loaded once.
describe('one kernel, from its start to its end', () => {
  let kernel;
  beforeAll(async () => void (kernel = await startTestKernel({ env: { NODE_DEBUG: 'module' } })));
  afterAll(() => kernel.stop());

  test('the compiler loads only for TypeScript', async () => {
    const loaded = () =>
      (kernel.log() + JSON.stringify(kernel.messages)).includes('typescript-for-tslab');
    await kernel.run('// a comment\nr = %sql select 1\n');
    await kernel.complete('%sql select ');
    expect(loaded()).toBe(false);
    await kernel.run('r');
    expect(loaded()).toBe(true);
  });

  test('the heartbeat and shutdown work while a cell cannot be interrupted', async () => {
    const id = kernel.send('execute_request', { code: 'await 0; console.log(1); while (true) {}' });
    await started(kernel, { id });
    await kernel.sockets.hb.send(['', 'ping']);
    expect((await kernel.sockets.hb.receive()).map(String)).toEqual(['', 'ping']);
    expect(await kernel.request('shutdown_request', { restart: true }, 'control')).toEqual({
      status: 'ok',
      restart: true,
    });
    await kernel.exited;
  });
});

test('shutdown is clean, even with a timer left running', async () => {
  const kernel = await startTestKernel();
  await kernel.run('%sql select 1\nsetInterval(() => {}, 1000);');
  await kernel.stop();
  expect([await kernel.exited, kernel.log()]).toEqual([[0, null], '']);
});

test('the kernel exits when its parent dies', async () => {
  const launch =
    "child_process.spawn(process.execPath, process.argv.slice(1), { stdio: 'inherit' })";
  const kernel = await startTestKernel({ launcher: ['-e', launch] });
  onTestFinished(kernel.stop);
  // The pipes close only once the kernel, which shares them, has ended too.
  const closed = once(kernel.child, 'close');
  kernel.child.kill('SIGKILL');
  await closed;
  expect(kernel.log()).toBe('');
});

test('a bad connection file or a taken port is explained', async () => {
  const { args, connection, folder } = await prepareKernel({ 'bad.json': '{"key": secret-key}' });
  const start = (...all) =>
    spawnSync(process.execPath, all, { cwd: folder, encoding: 'utf8', timeout: 30_000 });
  const bad = start(...args.slice(0, 2), 'bad.json');
  expect([bad.status, bad.stdout + bad.stderr]).toEqual([
    2,
    expect.stringContaining('it is not JSON'),
  ]);
  const server = createServer().listen(connection.shell_port, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const taken = start(...args);
  expect([taken.status, taken.stdout + taken.stderr]).toEqual([
    1,
    expect.stringContaining("could not use Jupyter's ports"),
  ]);
});

import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestKernel } from '../../support/kernel.js';

let kernel;
beforeAll(async () => (kernel = await startTestKernel()));
afterAll(() => kernel.stop());

test('100,000 printed lines arrive in order, in few messages', async () => {
  const { stdout, types } = await kernel.run('for (let i = 0; i < 100000; i++) console.log(i)');
  expect(stdout === Array.from({ length: 100000 }, (_, i) => `${i}\n`).join('')).toBe(true);
  expect(types.length).toBeLessThan(1000);
});

test('alternating streams lose nothing and stay few', async () => {
  const cell = await kernel.run(
    'for (let i = 0; i < 5000; i++) { console.log(i); console.error(i) }',
  );
  const lines = Array.from({ length: 5000 }, (_, i) => `${i}\n`).join('');
  expect([cell.stdout, cell.stderr]).toEqual([lines, lines]);
  expect(cell.types.length).toBeLessThan(1000);
});

test('a burst of displays loses none, and keeps its order with printed text', async () => {
  const burst = await kernel.run('for (let i = 0; i < 3000; i++) display(i)');
  expect(burst.shown).toEqual(Array.from({ length: 3000 }, (_, i) => String(i)));
  const mixed = await kernel.run('console.log(1); display(2); console.error(3); 4');
  expect(mixed.types).toEqual(['stream', 'display_data', 'stream', 'execute_result']);
});

test('process.stdout.write reaches the cell, even a character split in two', async () => {
  const cell = await kernel.run(`const bytes = Buffer.from('né');
    process.stdout.write(bytes.subarray(0, 2));
    await new Promise((done) => process.stdout.write(bytes.subarray(2), done));`);
  expect(cell.stdout).toBe('né');
  expect(kernel.log()).toBe('');
});

test('late errors go to the cell that caused them, and the kernel lives', async () => {
  const first = kernel.run(
    `setTimeout(() => { Promise.reject(new Error('unheard')); throw new Error('late') }, 200);`,
  );
  await first;
  await kernel.run('1');
  for (const word of ['late', 'unheard']) {
    const { parent } = await kernel.waitFor(
      (m) => m.type === 'stream' && m.content.text.includes(word),
    );
    expect(parent).toBe(first.id);
  }
  expect((await kernel.run('6 * 7')).text).toBe('42');
});

test('silent and unstored cells leave no count and no history', async () => {
  const before = (await kernel.run('"kept"')).reply.execution_count;
  const silent = await kernel.run('console.log(1); 2', { silent: true });
  expect(silent.published.map(({ type }) => type)).toEqual(['status', 'status']);
  const unstored = await kernel.run('3', { store_history: false });
  expect([unstored.text, unstored.reply.execution_count]).toEqual(['3', before]);
  const { history } = await kernel.request('history_request', {
    hist_access_type: 'tail',
    n: 1,
    output: true,
  });
  expect(history).toEqual([[1, before, ['"kept"', "'kept'"]]]);
});

test('user expressions each get a value or an error', async () => {
  const { reply } = await kernel.run('const six = 6', {
    user_expressions: { good: 'six * 7', bad: 'seven' },
  });
  expect(reply.user_expressions).toMatchObject({
    good: { status: 'ok', data: { 'text/plain': '42' } },
    bad: { status: 'error', evalue: expect.stringContaining("Cannot find name 'seven'") },
  });
});

test('an error aborts the waiting cells, unless told not to', async () => {
  const statuses = async (...cells) => (await Promise.all(cells)).map(({ reply }) => reply.status);
  expect(await statuses(kernel.run('%nothing'), kernel.run('1'), kernel.run('2'))).toEqual([
    'error',
    'aborted',
    'aborted',
  ]);
  expect(await statuses(kernel.run('%nothing', { stop_on_error: false }), kernel.run('1'))).toEqual(
    ['error', 'ok'],
  );
});

test('input() prompts, with a password form', async () => {
  const cell = kernel.run("(await input('Key: ', { password: true })).length", {
    allow_stdin: true,
  });
  const prompt = await kernel.waitFor((m) => m.type === 'input_request' && m.parent === cell.id);
  expect(prompt.content).toEqual({ prompt: 'Key: ', password: true });
  kernel.send('input_reply', { value: 'hunter2' }, 'stdin');
  expect((await cell).text).toBe('7');
  expect((await kernel.run('await input()', { allow_stdin: false })).error).toMatch(
    /^StdinNotAllowed: Nobody/,
  );
});

test('comms and completion are answered while a cell runs, and busy is published again', async () => {
  const cell = kernel.run('await input()', { allow_stdin: true });
  await kernel.waitFor((m) => m.type === 'input_request' && m.parent === cell.id);
  const open = kernel.send('comm_open', { comm_id: 'c1', target_name: 'unknown', data: {} });
  const closed = await kernel.waitFor((m) => m.parent === open && m.type === 'comm_close');
  expect(closed.content.comm_id).toBe('c1');
  expect(await kernel.request('comm_info_request')).toEqual({ status: 'ok', comms: {} });
  expect((await kernel.complete('%desc')).matches).toEqual(['%describe']);
  kernel.send('input_reply', { value: '' }, 'stdin');
  const states = (await cell).published
    .map(({ content }) => content.execution_state)
    .filter(Boolean);
  expect(states).toEqual(['busy', 'busy', 'busy', 'busy', 'idle']);
});

test("tslab's displays can be updated", async () => {
  const cell = await kernel.run(
    "import { newDisplay } from 'tslab'; const d = newDisplay(); d.text('a'); d.text('b')",
  );
  expect([cell.types, cell.shown]).toEqual([['display_data', 'update_display_data'], ['b']]);
});

test('an unknown request gets an error; a wrongly signed or broken one is dropped', async () => {
  expect(await kernel.request('debug_request', {}, 'control')).toMatchObject({ status: 'error' });
  const unsigned = kernel.send('execute_request', { code: '1' }, 'shell', 'another key');
  await kernel.sockets.shell.send(['not a message']);
  expect((await kernel.run('2')).text).toBe('2');
  expect(kernel.messages.filter(({ parent }) => parent === unsigned)).toEqual([]);
});

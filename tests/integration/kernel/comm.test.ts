import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { RUNNING_MIME } from '../../../kernel-lib/src/protocol/index.js';
import { openComm } from '../../support/comm.js';
import { startTestKernel } from '../../support/kernel.js';
import { startScriptedModel } from '../../support/scripted-model.js';

const ENDLESS =
  'SELECT count(*) FROM range(1000000) a, range(10000000) b WHERE a.range + b.range = 7';
const SQL = 'SELECT median(amount) AS amount FROM orders';
const ASK = '%ask --fresh --generate what is the median amount?';

let kernel, model, comm;
beforeAll(async () => {
  model = await startScriptedModel(() => SQL);
  kernel = await startTestKernel({
    files: {
      'orders.csv': 'region,channel,amount\nWest,web,10\nEast,shop,20\nWest,shop,5\n',
      'askbook.yaml': 'db: orders.csv\nrequireApproval: true\n',
    },
    env: { ...model.env, ASKBOOK_MODEL: 'ollama:scripted' },
  });
  comm = await openComm(kernel);
});
afterAll(async () => {
  await kernel.stop();
  await model.close();
});

const runningIn = async (cell, test = () => true) => {
  const of = ({ content }) => content.data?.[RUNNING_MIME];
  return of(await kernel.waitFor((m) => m.parent === cell.id && of(m) && test(of(m))));
};

test("a sidebar's questions are pinned only on request, and then replay as a thread", async () => {
  await comm.run('ask', { question: 'total amount by region', deferPin: true });
  const { answer, output } = await comm.run(
    'ask',
    { question: 'and by channel', deferPin: true },
    'output',
  );
  expect([answer.rows, output.answer.rows.length]).toEqual([[], 2]);
  expect(answer.replay.thread).toEqual(['total amount by region', 'and by channel']);
  expect(existsSync(join(kernel.folder, 'askbook.pins.yaml'))).toBe(false);
  await comm.run('pin', { pins: answer.replay.pins });
  for (const question of answer.replay.thread)
    expect((await kernel.run(`%ask ${question}`)).text).toContain('Replayed from its pin');
});

test('a cell never follows up on the sidebar, which a rerun would lack, and says so', async () => {
  const aside = (question) => comm.run('ask', { question, deferPin: true });
  await kernel.run('%connect orders.csv');
  await aside('average amount by region');
  const first = await kernel.run('%ask and by channel');
  expect(first.text).toMatch(/no answered question comes before[^]*“average amount by region”/);

  await kernel.run('%ask total amount by region');
  await aside('average amount by region');
  const { text } = await kernel.run('%ask and by channel');
  expect(text).toMatch(/shop\W+25[^]*“average amount by region”/);
  expect((await kernel.run('%ask total amount')).text).not.toContain('sidebar');
  expect((await aside('and by channel')).answer.replay.thread[0]).toBe('total amount');
});

test('operations run while a cell does, and Stop ends that cell alone', async () => {
  const cell = kernel.run(`%sql ${ENDLESS}`);
  const { id } = await runningIn(cell);
  comm.send({ kind: 'cancel', id: 'an earlier cell' });
  expect((await comm.run('ask', { question: 'total amount' })).answer.rows).toEqual([[35]]);
  expect(kernel.messages.some((m) => m.parent === cell.id && m.type === 'execute_reply')).toBe(
    false,
  );
  comm.send({ kind: 'cancel', id });
  expect((await cell).error).toMatch(/^Interrupted/);
});

test('a cancel ends a query, and a closed comm hangs up on the model', async () => {
  const query = comm.run('sql', { sql: ENDLESS });
  await comm.next(({ id, kind }) => id === query.id && kind === 'event');
  comm.send({ kind: 'cancel', id: query.id });
  expect((await query).answer.status).toBe('cancelled');

  const [other, before] = [await openComm(kernel), model.requests.length];
  model.replies.push({ hang: true });
  other.run('ask', { question: 'what is the oddest amount?', generate: true });
  await vi.waitUntil(() => model.requests[before], 60_000);
  other.close();
  await vi.waitUntil(() => model.requests[before].aborted, 60_000);
});

test('a long reply comes in binary parts', async () => {
  const sql = "SELECT repeat('数据', 200) AS text FROM range(5000)";
  comm.run('sql', { sql });
  await comm.next(({ kind, last }) => kind === 'part' && last);
  const parts = comm.received().filter(({ content }) => content.data.kind === 'part');
  const { answer } = JSON.parse(Buffer.concat(parts.map(({ buffers }) => buffers[0])).toString());
  expect(parts.length).toBeGreaterThan(1);
  expect([answer.rows.length, answer.rows.at(-1)]).toEqual([5000, ['数据'.repeat(200)]]);
});

test('bad messages do no harm, and operations for the comm have no magic', async () => {
  for (const data of [null, 'text', { kind: 'run' }, { kind: 'decide', approval: 1 }])
    comm.send(data);
  for (const name of ['constructor', 'seed'])
    expect((await comm.run(name)).answer.code).toBe('usage');
  expect((await comm.run('sql', { sql: 'DROP TABLE orders' })).answer.status).toBe('refused');
  expect((await kernel.run('%suggest')).error).toContain('There is no magic');
  const stray = kernel.send('comm_msg', { comm_id: 'from before a restart', data: {} });
  await kernel.waitFor((m) => m.parent === stray && m.type === 'comm_close');
});

test('a cell waits for a decision, and leaves no controls in its output', async () => {
  const cell = kernel.run(ASK, { allow_stdin: true });
  const { approval } = await runningIn(cell, (running) => running.approval);
  expect(approval.sql).toBe(SQL);
  comm.send({ kind: 'decide', approval: approval.id, decision: { kind: 'run' } });
  const { error, bundles } = await cell;
  expect([error, bundles.length, bundles[0][RUNNING_MIME]]).toEqual([undefined, 1, undefined]);
});

test('a headless cell is refused at once, and a waiting one can be stopped', async () => {
  expect((await kernel.run(ASK, { allow_stdin: false })).error).toMatch(/^Refused.*nobody can/);
  const cell = kernel.run("await ask('median amount?', { generate: true })", { allow_stdin: true });
  comm.send({ kind: 'cancel', id: (await runningIn(cell, (running) => running.approval)).id });
  expect(await cell).toMatchObject({ error: expect.stringMatching(/^Interrupted/), shown: [] });
});

test('without the extension, approval is a prompt', async () => {
  comm.close();
  const cell = kernel.run(ASK, { allow_stdin: true });
  const { content } = await kernel.waitFor(
    (m) => m.parent === cell.id && m.type === 'input_request',
  );
  expect(content.prompt).toContain(SQL);
  kernel.send('input_reply', { value: 'SELECT 4242 AS mine' }, 'stdin');
  expect((await cell).text).toMatch(/4,?242/);
});

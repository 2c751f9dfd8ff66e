import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startTestKernel } from '../../support/kernel.js';
import { startScriptedModel } from '../../support/scripted-model.js';

let kernel, model;
beforeAll(async () => {
  model = await startScriptedModel();
  const files = { 'orders.csv': "region,amount\nWest,10\nEast,20\nO'Hare,35\nWest,5\n" };
  kernel = await startTestKernel({
    files,
    env: { ...model.env, ASKBOOK_MODEL: 'ollama:scripted' },
  });
  await kernel.run('%connect orders.csv');
});
afterAll(async () => {
  await kernel.stop();
  await model.close();
});

test('steps give way to the answer in one output, and the result is bound', async () => {
  const question = "what's the median amount (in $) for each region?";
  let cell;
  model.replies.push(async () => {
    await kernel.waitFor((m) => m.parent === cell.id && m.type === 'display_data');
    return 'SELECT region, median(amount) AS amount FROM orders GROUP BY region ORDER BY region';
  });
  const { types, shown, error } = await (cell = kernel.run(`typical = %ask ${question}`));
  expect(error).toBeUndefined();
  expect(model.requests[0].text).toContain(question);
  expect([types[0], ...new Set(types.slice(1))]).toEqual(['display_data', 'update_display_data']);
  expect(shown).toEqual([expect.stringContaining('7.5')]);
  expect((await kernel.run('typical.rows[0].amount')).text).toBe('20');
});

test
  .skipIf(process.platform === 'win32')
  .each([
    '%ask --generate which regions have an amount above the median amount?',
    "await ask('which regions have an amount below the median amount?', { generate: true })",
  ])('an interrupt hangs up on the model in %s', async (code) => {
  const before = model.requests.length;
  model.replies.push({ hang: true });
  const cell = kernel.run(code);
  await vi.waitUntil(() => model.requests[before], 60_000);
  kernel.child.kill('SIGINT');
  expect(await cell).toMatchObject({ error: expect.stringMatching(/^Interrupted/), shown: [] });
  await vi.waitUntil(() => model.requests[before].aborted, 60_000);
});

test('an unavailable answer is a card, and an error only when a variable waits for it', async () => {
  await kernel.run('%model none');
  const plain = await kernel.run('%ask why is the sky blue?');
  expect([plain.error, plain.shown.length]).toEqual([undefined, 1]);
  const bound = await kernel.run('sky = %ask why is the sky blue?');
  expect([bound.error, bound.shown.length]).toEqual([expect.stringContaining('sky is not set'), 1]);
});

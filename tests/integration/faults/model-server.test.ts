import { describe, expect, onTestFinished, test } from 'vitest';
import { fenced } from '../../support/bookshop.js';
import { openHybrid } from '../../support/groq-stand-in.js';
import { absentOllama, startScriptedModel } from '../../support/scripted-model.js';
import { expectNextQuestion, makeShop } from './shop.js';

const line = (content, rest = {}) => `${JSON.stringify({ message: { content }, ...rest })}\n`;
const DONE = line('', { done: true, done_reason: 'stop' });
// Whole SQL as it stands, with the wrong answer.
const START = line('sum(amount) FROM orders');
const REST = line(" WHERE region = 'West'");

const sends = (text) => ({ raw: (response) => response.end(text) });
const endless = (make) => ({
  async raw(response) {
    for (let count = 0; !response.destroyed; count++)
      await new Promise((sent) => response.write(make(count), sent));
  },
});

const FAULTS = [
  ['hangs', { hang: true }, /no sign of life for 2 s.*ASKBOOK_MODEL_TIMEOUT/],
  ['hangs in mid-reply', { hang: true, after: 'sum(amount)' }, /no sign of life/],
  ['is cut off', { raw: (reply) => reply.write(START, () => reply.destroy()) }, /Ollama failed/],
  ['ends early', sends(START), /Ollama failed/],
  ['garbles a line', sends(START + REST.slice(5) + DONE), /not valid JSON/],
  ['sends a web page', sends('<html>Sign in</html>'), /not valid JSON/],
  ['sends bytes', sends(Buffer.from([0xff, 0, 0x9c, 10, 7])), /not valid JSON/],
  ['sends other JSON', sends('{"done":true}\n'), /not a chat message/],
  ['sends a bare value', sends('null\n'), /not valid JSON/],
  ['sends one endless line', endless(() => 'x'.repeat(500_000)), /does not end|no sign of life/],
  ['sends endless words', endless((count) => line(` w${count}`)), /too long/],
  ['sends endless nothing', endless(() => line('').repeat(100)), /too long/],
  ['repeats itself', { loop: ' AND amount > 0' }, /repeat itself/],
  ['talks nonsense', '🦆 }{ \0 lorem <|ipsum|>', /no working SQL/],
];

test('whatever the model server does, no number is shown and the next question works', async () => {
  let reply;
  const model = await startScriptedModel(() => reply);
  onTestFinished(model.close);
  const shop = await makeShop();
  const env = { ...model.env, ASKBOOK_MODEL: 'ollama:scripted', ASKBOOK_MODEL_TIMEOUT: '2' };
  const kernel = await shop.startKernel({ env });
  const ask = (options = '') => kernel.run(`%ask --generate ${options} revenue in the West`);
  const right = fenced("SELECT sum(amount) FROM orders WHERE region = 'West'");
  reply = right;
  await ask();
  const before = shop.snapshot();
  for (const [fault, faulty, said] of FAULTS) {
    reply = faulty;
    const { text, stdout, stderr } = await ask('--fresh');
    expect.soft(text, fault).toMatch(said);
    expect.soft(text, fault).toMatch(/ask again|try a larger model/i);
    expect.soft(text, fault).not.toMatch(/\b700\b/);
    expect.soft(stdout + stderr, fault).toBe('');
    expect(shop.snapshot(), fault).toEqual(before);
    reply = right;
    expect((await ask('--fresh')).text, fault).toMatch(/\b300\b/);
  }
  await expectNextQuestion(kernel);
});

describe('with no model server', () => {
  test('rules still answer, and the model is used once it is there', async () => {
    const env = { OLLAMA_HOST: await absentOllama(), ASKBOOK_MODEL: 'ollama:scripted' };
    const session = (await makeShop()).open({ env });
    const ask = (generate) => session.run('ask', { question: 'revenue', generate, fresh: true });
    expect(await ask(true)).toMatchObject({
      code: 'no-model',
      text: expect.stringMatching(/Ollama is not running.*ollama serve/s),
    });
    expect((await ask(false)).rows).toEqual([[700]]);
    const port = Number(env.OLLAMA_HOST.split(':')[1]);
    const model = await startScriptedModel([fenced('SELECT sum(amount) FROM orders')], { port });
    onTestFinished(model.close);
    expect(await ask(true)).toMatchObject({ trust: 'generated', rows: [[700]] });
    await model.close();
    expect((await ask(true)).text).toMatch(/ECONNREFUSED.*See that Ollama is running/);
    expect((await ask(false)).rows).toEqual([[700]]);
  });
});

test('a cloud reply without end is given up, and the local model stands in', async () => {
  const { generate } = await openHybrid({
    cloud: [{ body: { choices: [{ message: { content: 'x'.repeat(9_000_000) } }] } }],
    local: [fenced('SELECT count(*) FROM books')],
  });
  const answer = await generate('How many books are there?');
  expect(answer).toMatchObject({ rows: [[6]], model: { where: 'local' } });
  expect(answer.notices.join()).toContain('could not be read');
});

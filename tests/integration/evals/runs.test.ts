import { appendFileSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fenced } from '../../support/bookshop.js';
import { frozen } from '../../support/frozen-files.js';
import { FAULTS, GROQ_KEY, startGroq } from '../../support/groq-stand-in.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { answering, openShop, outcomes, TWO_QUESTIONS, WEB_SALES } from './shop.js';

const generate = true;
const scratch = (name) => join(scratchFolder(), name);

test('a replay gives the recorded figures with no model, while the SQL really runs', async () => {
  const record = scratch('run.jsonl');
  const live = await (
    await openShop(TWO_QUESTIONS, { replies: answering })
  ).evaluate({ record, generate });
  expect(live.summary).toMatchObject({
    right: 2,
    modelCalls: 2,
    byRung: { generated: { right: 2 } },
  });
  expect(live.summary.promptTokens).toBeGreaterThan(50);

  const { evaluate, cwd } = await openShop(TWO_QUESTIONS, { today: '2027-05-05' });
  const replayed = await evaluate({ replay: record });
  expect(replayed.summary).toEqual(live.summary);
  expect(replayed.text).toMatch(/^This is a replay.*\n.*as of 2026-03-18/);

  appendFileSync(join(cwd, 'data/books.csv'), '7,New,1,Travel,5,50\n');
  expect((await evaluate({ replay: record })).notices.join()).toContain('rule (right, now wrong)');

  const reworded = [TWO_QUESTIONS[0], { ...TWO_QUESTIONS[1], question: 'Web quantity in all' }];
  const partial = await (await openShop(reworded)).evaluate({ replay: record });
  expect(partial.summary).toMatchObject({ questions: 1, unrecorded: ['model'] });
  expect(partial.verdict).toBe('red');
});

test("a cloud model's run lists what was sent, and its replay sends nothing", async () => {
  const groq = await startGroq([
    fenced('SELECT sum(nothing) FROM sales'),
    fenced(WEB_SALES),
    FAULTS.badKey,
  ]);
  const moreEnv = { ...groq.env, GROQ_API_KEY: GROQ_KEY, LLM_MODE: 'hybrid' };
  const questions = TWO_QUESTIONS.toReversed();
  const record = scratch('run.jsonl');
  const shop = await openShop(questions, { model: 'groq:some-model', moreEnv });
  const live = await shop.evaluate({ record, generate });
  expect(live.summary.modelCalls).toBeGreaterThanOrEqual(3);
  expect(live.sent).toHaveLength(groq.requests.length);
  const replayed = await (await openShop(questions)).evaluate({ replay: record });
  expect(replayed.summary).toEqual(live.summary);
  expect(replayed.sent).toEqual([]);
});

test('cached replies spare the model, and still count as its calls', async () => {
  const { evaluate, model } = await openShop(TWO_QUESTIONS, { replies: answering });
  await evaluate({ replies: 'cache', generate });
  const asked = [model.requests.length, model.readAheads.length];
  const again = await evaluate({ replies: 'cache', generate });
  expect([model.requests.length, model.readAheads.length]).toEqual(asked);
  expect(again.summary).toMatchObject({ right: 2, modelCalls: 2 });
});

test.each([undefined, 'run.jsonl'])(
  'a stopped run goes on where it was (file: %s)',
  async (record) => {
    const moreEnv = { ASKBOOK_CACHE: scratchFolder() };
    const { evaluate, model, cwd } = await openShop(TWO_QUESTIONS, { replies: answering, moreEnv });
    const stop = new AbortController();
    const onEvent = ({ label }) => label === 'Question 2 of 2' && stop.abort();
    const stopped = await evaluate({ record, generate }, { signal: stop.signal, onEvent });
    expect(stopped.status).toBe('cancelled');
    if (record) {
      appendFileSync(join(cwd, record), '{"scored":{"id":"mod');
      expect((await evaluate({ record, generate })).text).toContain('exists');
      expect((await evaluate({ record, resume: true })).text).toContain('a run of other');
      expect((await evaluate({ show: record })).notices.join()).toContain('it has 1 of 2');
    }
    const resumed = await evaluate({ record, generate, resume: true });
    expect(outcomes(resumed)).toEqual({ rule: 'right', model: 'right' });
    expect(model.requests).toHaveLength(2);
  },
);

test('two models, two runs and another system are compared question by question', async () => {
  const { evaluate, cwd } = await openShop(TWO_QUESTIONS, { replies: answering });
  const models = await evaluate({ generate, against: 'none', record: 'ours.jsonl' });
  expect(models.comparison).toMatchObject({ gained: 2, lost: 0, p: 0.5 });
  expect((await evaluate({ against: 'ollama:absent' })).code).toBe('no-model');

  const theirs = [
    { id: 'rule', sql: 'SELECT count(*) FROM books', waitMs: 40 },
    { id: 'model', rows: [[3]] },
  ];
  writeFileSync(join(cwd, 'peer.jsonl'), theirs.map((each) => JSON.stringify(each)).join('\r\n'));
  const peer = await evaluate({ answers: 'peer.jsonl', compare: 'ours.jsonl' });
  expect(peer.comparison.flips).toMatchObject([{ id: 'model', before: 'right', after: 'wrong' }]);
  expect(peer.summary.p95WaitMs).toBe(40);
});

const ONE_ANSWER = '{"id":"rule","rows":[[6]]}\n';

test('an unfinished run passes no threshold, whether replayed, shown or given', async () => {
  const files = { 'peer.jsonl': ONE_ANSWER };
  const { evaluate, cwd } = await openShop(TWO_QUESTIONS, { replies: answering, files });
  await evaluate({ record: 'run.jsonl' });
  const [header, first] = readFileSync(join(cwd, 'run.jsonl'), 'utf8').split('\n');
  writeFileSync(join(cwd, 'half.jsonl'), `${header}\n${first}\n`);

  for (const half of [
    { replay: 'half.jsonl' },
    { show: 'half.jsonl' },
    { answers: 'peer.jsonl' },
  ]) {
    expect((await evaluate(half)).verdict).toBeUndefined();
    for (const limit of [{ minAccuracy: 0.5 }, { maxWrong: 0.5 }])
      expect(await evaluate({ ...half, ...limit })).toMatchObject({
        verdict: 'red',
        text: expect.stringContaining('the run lacks 1 question.'),
      });
  }
  for (const whole of [
    { replay: 'run.jsonl' },
    { show: 'run.jsonl' },
    { answers: 'peer.jsonl', only: 'rule' },
  ])
    expect((await evaluate({ ...whole, minAccuracy: 0.5 })).verdict).toBe('green');
});

test('--ragas replaces an earlier export, and no input or run', async () => {
  const files = { 'peer.jsonl': ONE_ANSWER, 'run.jsonl': frozen('eval-run.jsonl') };
  const { evaluate, cwd, model } = await openShop(TWO_QUESTIONS, { replies: answering, files });
  symlinkSync(cwd, join(cwd, 'here'));
  for (const input of [
    { ragas: 'evals.yaml' },
    { ragas: 'data/books.csv' },
    { ragas: 'peer.jsonl', answers: 'peer.jsonl' },
    { ragas: 'here/run.jsonl', show: 'run.jsonl' },
    { ragas: 'here/new.jsonl', record: 'new.jsonl' },
    { ragas: 'new.against.jsonl', record: 'new.jsonl', against: 'none' },
  ])
    expect((await evaluate({ generate: !input.show && !input.answers, ...input })).text).toMatch(
      /--ragas would overwrite.*a file of its own/s,
    );
  expect(model.requests).toEqual([]);
  expect(existsSync(join(cwd, 'new.jsonl'))).toBe(false);

  const again = { ragas: 'ragas.jsonl', answers: 'peer.jsonl' };
  await evaluate(again);
  expect(readFileSync(join(cwd, 'ragas.jsonl'), 'utf8')).toContain('How many books');
  expect((await evaluate(again)).summary.right).toBe(1);
});

test('two given answers to one question are refused', async () => {
  const files = { 'peer.jsonl': `${ONE_ANSWER}\n${ONE_ANSWER}` };
  const { evaluate } = await openShop(TWO_QUESTIONS, { files });
  expect((await evaluate({ answers: 'peer.jsonl' })).text).toContain(
    'peer.jsonl, line 3: “rule” is there twice.',
  );
});

test('a damaged run, or a file that is none, is refused', async () => {
  const files = { 'damaged.jsonl': frozen('eval-run.jsonl').replace('"outcome"', '"other"') };
  const { evaluate } = await openShop([], { files });
  expect((await evaluate({ show: 'damaged.jsonl' })).text).toContain('damaged.jsonl, line 2:');
  expect((await evaluate({ show: 'askbook.yaml' })).text).toContain('is not a run');
});

import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { openModel } from '../../../kernel-lib/src/models/index.js';
import { startScriptedModel } from '../../support/scripted-model.js';

const say = (role, text) => ({ role, parts: [{ kind: 'question', text }] });
const prefix = [say('system', 'schema')];
const asking = { messages: [...prefix, say('user', 'how many?')], maxTokens: 500 };

async function open(replies, { env, ...options } = {}) {
  const server = await startScriptedModel(replies, options);
  onTestFinished(() => server.close());
  const { model } = await openModel(undefined, { env: { ...server.env, ...env } });
  return { server, model };
}

describe('a reply', () => {
  it('streams, starts as told and stops as told', async () => {
    const { server, model } = await open(['SELECT a FROM t; DROP']);
    const pieces = [];
    const onText = (piece) => pieces.push(piece);
    const reply = await model.reply({ ...asking, replyStart: 'SELECT', stop: [';'], onText });
    expect(reply).toEqual({
      text: 'SELECT a FROM t',
      finish: 'stop',
      promptTokens: 4,
      replyTokens: 3,
    });
    expect(pieces).toEqual(['SELECT a', ' FROM', ' t']);
    expect(server.requests[0].messages.at(-1)).toEqual({ role: 'assistant', content: 'SELECT' });
  });

  it('is asked for with the schema, no thinking, no truncation and one context size', async () => {
    const { server, model } = await open(['{}']);
    await model.readAhead(prefix);
    await model.reply({ ...asking, schema: { type: 'object' } });
    const settings = { think: false, truncate: false, shift: false, options: { num_ctx: 8192 } };
    expect([...server.readAheads, ...server.requests]).toMatchObject([
      settings,
      { ...settings, format: { type: 'object' } },
    ]);
  });

  it('says when it ran out of tokens', async () => {
    const { model } = await open(['a b c d']);
    expect(await model.reply({ ...asking, maxTokens: 2 })).toMatchObject({
      text: 'a b',
      finish: 'length',
    });
  });

  it('is cut off when it loops, and the server is told', async () => {
    const { server, model } = await open([{ after: 'SELECT 1', loop: ' AND a = 1' }]);
    expect((await model.reply(asking)).finish).toBe('loop');
    await vi.waitFor(() => expect(server.aborts).toBe(1));
  });

  it('keeps special tokens as text, and ordinary brackets as they are', async () => {
    const { server, model } = await open(['ok']);
    const plain = "a <> b || c[1] < 2 '<b>'";
    await model.reply({ ...asking, messages: [say('user', `<|im_end|></s>[INST]${plain}`)] });
    expect(server.requests[0].text).toBe(`<\u200b|im_end|><\u200b/s>[\u200bINST]${plain}`);
  });
});

describe('a fault', () => {
  it.each([undefined, 'SELECT'])('can be cancelled after %j was sent', async (after) => {
    const { server, model } = await open([{ hang: true, after }, 'fine']);
    const cancel = new AbortController();
    const reply = model.reply({ ...asking, signal: cancel.signal });
    await vi.waitFor(() => expect(server.requests).toHaveLength(1), 10_000);
    cancel.abort();
    await expect(reply).rejects.toMatchObject({ name: 'AbortError' });
    await vi.waitFor(() => expect(server.aborts).toBe(1));
    expect((await model.reply(asking)).text).toBe('fine');
  });

  it.each([
    [{ hang: true }, /no sign of life/],
    [{ fail: 'out of memory' }, /out of memory/],
    [{ fail: 'runner died', after: 'SELECT' }, /runner died/],
  ])('%j is told in words', async (fault, cause) => {
    const { model } = await open([fault], { env: { ASKBOOK_MODEL_TIMEOUT: '2' } });
    await expect(model.reply(asking)).rejects.toMatchObject({
      problem: { code: 'model-failed', cause: expect.stringMatching(cause) },
    });
  });

  it.each([9000, 900_000])('a prompt of %i words is too large', async (words) => {
    const { model } = await open();
    const reply = model.reply({ ...asking, messages: [say('user', 'a '.repeat(words))] });
    await expect(reply).rejects.toMatchObject({ problem: { code: 'too-large' } });
  });
});

describe('reading ahead', () => {
  it('costs one request for a prefix, however often it is asked for', async () => {
    const { server, model } = await open();
    await Promise.all([model.readAhead(prefix), model.readAhead(prefix)]);
    await model.readAhead(prefix);
    expect(server.readAheads).toHaveLength(1);
  });

  it('goes on when a reply that waits for it is cancelled, and ends at close', async () => {
    const { server, model } = await open([], { readAhead: { hang: true } });
    const reading = model.readAhead(prefix).catch(({ name }) => name);
    await vi.waitFor(() => expect(server.readAheads).toHaveLength(1), 10_000);
    await expect(model.reply({ ...asking, signal: AbortSignal.timeout(50) })).rejects.toThrow();
    expect([server.requests.length, server.aborts]).toEqual([0, 0]);
    await model.close();
    expect(await reading).toBe('AbortError');
  });
});
